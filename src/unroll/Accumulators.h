#pragma once

#include "support/Remarks.h"

#include "llvm/Analysis/LoopAnalysisManager.h"

namespace gyre {

/// Whether the loop carries a slow associative operation whose chain would split if it were unrolled.
bool hasSplittableAccumulator(const llvm::Loop &loop, const llvm::TargetTransformInfo &target);

/// In a loop unrolled by `factor`, gives each copy its own partial result, and combines them after the loop.
void splitAccumulators(llvm::Loop &loop, unsigned factor, llvm::LoopStandardAnalysisResults &analyses,
                       const LoopRemarks &remarks);

} // namespace gyre
