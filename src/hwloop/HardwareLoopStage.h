#pragma once

#include "support/StageContext.h"

#include "llvm/Analysis/LoopAnalysisManager.h"

namespace gyre {

/// Hands the counting of loops to the processor, through LLVM's hardware-loop intrinsics.
bool runHardwareLoopStage(llvm::Function &function, llvm::LoopStandardAnalysisResults &analyses,
                          const StageContext &context);

} // namespace gyre
