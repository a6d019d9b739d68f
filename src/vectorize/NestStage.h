#pragma once

#include "support/StageContext.h"

#include "llvm/IR/PassManager.h"

namespace gyre {

/// Plans and rewrites the function's loops, which must be in simplified and LCSSA form. True if it changed
/// anything; no analysis is valid then.
bool runNestStage(llvm::Function &function, llvm::FunctionAnalysisManager &manager,
                  const StageContext &context);

} // namespace gyre
