// The ranges of memory that a loop walks through, and a test that its stores miss all the others.
#pragma once

#include "expand/Expansion.h"

#include "llvm/Analysis/LoopAnalysisManager.h"

#include <optional>

namespace gyre {

/// Accesses at constant distances from each other.
struct Stream {
  llvm::SmallVector<llvm::Instruction *, 4> accesses;
  /// The lowest byte that they touch in any iteration, and the bytes from there to past the highest.
  Expansion low;
  Expansion length;
};

struct RangeTest {
  llvm::SmallVector<Stream, 4> streams;
  /// The streams that alias analysis cannot tell apart.
  llvm::SmallVector<std::pair<unsigned, unsigned>, 4> pairs;
};

/// For a counted loop of one block. There are no pairs if none is needed, or if no cheap test covers them
/// all.
RangeTest planRangeTest(llvm::Loop &loop, const llvm::SCEV *backedges,
                        llvm::LoopStandardAnalysisResults &analyses);

/// Computes, in the preheader, whether every pair is apart.
llvm::Value *emitRangeTest(const RangeTest &test, llvm::Loop &loop,
                           llvm::LoopStandardAnalysisResults &analyses);

/// Calls `copy`, which copies the loop for use where the test has passed, and returns the copy's preheader.
/// The accesses that it copies have alias scopes that say what the test has shown.
void copyWithScopes(const RangeTest &test, llvm::function_ref<llvm::BasicBlock *()> copy);

} // namespace gyre
