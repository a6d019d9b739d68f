#pragma once

#include "llvm/Analysis/LoopInfo.h"

#include <optional>

namespace gyre {

/// What a profile says of a loop, read before the loop is changed. Without a profile it does nothing.
class LoopProfile {
public:
  explicit LoopProfile(llvm::Loop &loop);

  /// The usual number of iterations.
  [[nodiscard]] std::optional<unsigned> trips() const { return estimate; }

  /// Records the usual count of a loop in which every test is as likely to leave as it was.
  void recordTrips(llvm::Loop &loop, unsigned trips) const;
  /// Records it for a loop whose latch now tests at another rate, and weighs the latch to match.
  void reweigh(llvm::Loop &loop, unsigned trips) const;
  /// Weighs a new branch that takes its first edge with the probability `taken / outOf`.
  void weigh(llvm::BranchInst &branch, unsigned taken, unsigned outOf) const;

private:
  std::optional<unsigned> estimate;
  /// The weight of the latch's exit, if the estimate comes with weights.
  std::optional<unsigned> entries;
};

/// Tells a sampling profiler that each of the loop's instructions is about to stand for `factor` copies.
void multiplyDuplicationFactors(const llvm::Loop &loop, unsigned factor);

} // namespace gyre
