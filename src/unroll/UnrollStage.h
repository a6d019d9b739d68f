// The three steps of the unroll stage. They share one mechanism and differ in what they may choose.
#pragma once

#include "support/StageContext.h"

#include "llvm/Analysis/LoopAnalysisManager.h"

namespace gyre {

/// With the inliner: full unrolling and peeling that unlock scalar clean-up or help the nest stage.
LoopChange unrollEarly(llvm::Loop &loop, llvm::LoopStandardAnalysisResults &analyses,
                       const StageContext &context);

/// After the nest stage: full unrolling of what it left, in time for SLP vectorisation.
bool unrollFully(llvm::Function &function, llvm::FunctionAnalysisManager &manager,
                 const StageContext &context);

/// Last: every form, and a warning for each pragma that is still unmet.
bool unrollLate(llvm::Function &function, llvm::FunctionAnalysisManager &manager,
                const StageContext &context);

} // namespace gyre
