#pragma once

#include "llvm/Analysis/LoopInfo.h"

namespace gyre {

/// Deletes the header's phis that feed nothing but themselves. A variable that lived in one is described to
/// the debugger through an induction variable that remains.
void deleteDeadInductions(const llvm::Loop &loop);

} // namespace gyre
