#pragma once

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

#include <optional>

namespace gyre {

/// A two-way branch with one edge that leaves a loop.
struct ExitTest {
  llvm::BranchInst *branch;
  bool leavesIfTrue;

  [[nodiscard]] llvm::BasicBlock *block() const { return branch->getParent(); }
  [[nodiscard]] llvm::BasicBlock *outside() const { return branch->getSuccessor(leavesIfTrue ? 0 : 1); }
  [[nodiscard]] llvm::BasicBlock *inside() const { return branch->getSuccessor(leavesIfTrue ? 1 : 0); }

  /// Makes the condition a constant, and returns the old one. Both edges stay, so no analysis changes.
  llvm::Value *decide(bool leaves) const; // NOLINT(modernize-use-nodiscard)
};

std::optional<ExitTest> exitTestOf(llvm::BasicBlock &block, const llvm::Loop &loop);

/// The exit tests that run exactly once in each iteration that reaches the latch, in the order they run.
llvm::SmallVector<ExitTest> regularExitTests(const llvm::Loop &loop, const llvm::LoopInfo &loops,
                                             const llvm::DominatorTree &dominators);

} // namespace gyre
