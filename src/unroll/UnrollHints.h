// The `llvm.loop.unroll.*` metadata: what a pragma asks, and what is left on the loops that result.
#pragma once

#include "llvm/Analysis/LoopInfo.h"

namespace gyre {

struct UnrollHints {
  explicit UnrollHints(const llvm::Loop &loop);

  /// `#pragma nounroll`, a count of 1, `disable_nonforced` without a request, or unrolling already done.
  bool disabled;
  /// `#pragma unroll` with or without a count, or `unroll(full)`.
  bool requested;
  bool full;
  /// Zero without a count.
  unsigned count;
  /// The loop is a vector loop or a remainder: no remainder loop is worth adding.
  bool noRemainder;
  /// A pragma for another transform is pending, and needs the loop as it is.
  bool reservedForOthers;
  /// How many iterations have been peeled so far.
  unsigned peeled;
};

/// These replace the unrolling hints with their follow-ups, or else forbid further unrolling.
void markUnrolled(llvm::Loop &loop);
void markRemainder(llvm::Loop &loop);
/// Withdraws a request that has been warned of.
void markRefused(llvm::Loop &loop);
void markPeeled(llvm::Loop &loop, unsigned count);

} // namespace gyre
