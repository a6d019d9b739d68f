#pragma once

#include "support/StageContext.h"

#include "llvm/Analysis/LoopAnalysisManager.h"

namespace gyre {

/// Chooses each loop's induction variables and addressing modes.
bool runReduceStage(llvm::Function &function, llvm::LoopStandardAnalysisResults &analyses,
                    const StageContext &context);

} // namespace gyre
