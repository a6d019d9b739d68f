#pragma once

#include "loop/LoopEdit.h"

namespace gyre {

/// Lets `edit` rewrite each loop of a function that is about to become machine code, inner loops before outer
/// ones. LCSSA form is neither needed nor kept. True if any loop changed.
///
/// Meanwhile a value that leaves an earlier loop is opaque to ScalarEvolution. So no expression mentions a
/// recurrence of a loop that has ended, and expanding one never adds a phi there.
bool editLoopsInIsolation(llvm::Function &function, llvm::LoopStandardAnalysisResults &analyses,
                          const char *stage, llvm::function_ref<void(LoopEdit &, const LoopRemarks &)> edit);

} // namespace gyre
