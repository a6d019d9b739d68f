#pragma once

#include "llvm/Analysis/LoopAnalysisManager.h"
#include "llvm/Analysis/LoopInfo.h"

namespace gyre {

/// What one iteration of a loop holds. Sizes are in instructions, as the target counts them.
struct Body {
  Body(const llvm::Loop &loop, llvm::LoopStandardAnalysisResults &analyses);

  /// Instructions that only feed assumptions are absent.
  llvm::DenseMap<const llvm::Instruction *, unsigned> sizes;
  unsigned size = 0;
  /// The part of `size` that copies share: the latch's test and branch, and the counter's step.
  unsigned overhead = 0;
  /// The part of `size` that makes real calls and passes their arguments.
  unsigned calls = 0;
  /// It calls a function that the inliner is likely to take because no one else does.
  bool awaitsInlining = false;
  /// It has a convergence heart or an uncontrolled convergent call, so no test may be added around it.
  bool convergent = false;

  [[nodiscard]] bool isMostlyCalls() const { return calls > 0 && 2 * calls >= size - overhead; }
  [[nodiscard]] uint64_t sizeUnrolledBy(unsigned factor) const {
    return (uint64_t{size - overhead} * factor) + overhead;
  }
};

/// What full unrolling would leave, found by running the loop on whatever is constant.
struct Folding {
  /// The size of all copies together.
  uint64_t size = 0;
  /// How much goes besides counters, addresses and exit tests: table loads, branches, arithmetic.
  uint64_t folded = 0;
  /// Whether a small local array is indexed by the counter, and so can move to registers.
  bool freesLocalArray = false;
  bool foldsLoads = false;
  /// Whether an inner loop's count becomes a constant.
  bool fixesInnerCount = false;
};

/// None if the size would exceed `sizeLimit`, or finding it takes too long.
std::optional<Folding> foldIterations(llvm::Loop &loop, unsigned trips, const Body &body, uint64_t sizeLimit,
                                      llvm::LoopStandardAnalysisResults &analyses);

} // namespace gyre
