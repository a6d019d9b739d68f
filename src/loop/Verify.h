#pragma once

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace gyre {

/// Under `-gyre-verify`, stops the compiler unless the dominator tree and LoopInfo match the function.
void verifyLoopStructure(const llvm::Function &function, const llvm::DominatorTree &dominators,
                         const llvm::LoopInfo &loops);

/// The same, and unless its loops are in LCSSA form.
void verifyLoopAnalyses(const llvm::Function &function, const llvm::DominatorTree &dominators,
                        const llvm::LoopInfo &loops);

} // namespace gyre
