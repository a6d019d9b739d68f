#pragma once

#include "support/StageContext.h"

#include "llvm/Analysis/LoopAnalysisManager.h"

namespace gyre {

/// Simplifies one loop's induction variables, exit tests and exit values. It changes no edge of the
/// control-flow graph: LLVM's passes then delete what has died.
LoopChange runSimplifyStage(llvm::Loop &loop, llvm::LoopStandardAnalysisResults &analyses,
                            const StageContext &context);

} // namespace gyre
