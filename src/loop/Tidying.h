#pragma once

#include "llvm/Analysis/LoopAnalysisManager.h"
#include "llvm/IR/BasicBlock.h"

namespace gyre {

/// Folds constants, deletes dead instructions and joins straight-line blocks in freshly copied code, so that
/// the next decision sees its real size. `blocks` lists definitions before uses. Loop forms and analyses are
/// kept; whatever needs a change of edges or alias analysis is left to LLVM's passes.
void tidyCopies(llvm::ArrayRef<llvm::BasicBlock *> blocks, llvm::LoopStandardAnalysisResults &analyses);

/// A loop's blocks in reverse postorder.
llvm::SmallVector<llvm::BasicBlock *> blocksInOrder(llvm::Loop &loop, const llvm::LoopInfo &loops);

} // namespace gyre
