#pragma once

#include "plan/Usage.h"

namespace gyre {

/// Sets each loop's `expectedRuns`, from its count, a profile, or its place in the function.
void estimateTrips(const Nest &nest, llvm::ScalarEvolution &evolution);

/// Sets the nest's `work`, and gives the value that is expected of it.
double estimateWork(Nest &nest);

struct Cost {
  /// For one entry to the nest, leaving out the iterations that the source loop resumes.
  double cycles = 0;
  /// The part of `cycles` spent before the first loop, on values that an enclosing loop changes.
  double entry = 0;
  /// The part of `cycles` spent outside all loops.
  double once = 0;
  /// The nodes in widened loops, as a measure of their code.
  unsigned widenedSize = 0;
  /// The machine instructions in the nest's code.
  double instructions = 0;
};

Cost estimateCost(const Nest &nest, const Machine &machine, const Block *leftOut = nullptr);

/// For the loop that a nest without a plan stands for, which loads and stores its cells in every iteration.
Cost estimateSourceCost(const Nest &nest, const Machine &machine);

/// The way from a value to its next one.
struct Chain {
  double cycles = 0;
  /// The carried value, or the store that the next iteration loads from.
  const Node *through = nullptr;

  bool operator<(const Chain &other) const { return cycles < other.cycles; }
};

/// One iteration of a loop, without the loops inside it.
struct IterationCost {
  const Block *loop;
  double cycles;
  Usage usage;
  Chain chain;
};

/// Visits what each loop of a source nest or a transformed one is estimated from.
void forEachIterationCost(const Nest &nest, const Machine &machine,
                          llvm::function_ref<void(const IterationCost &)> visit);

} // namespace gyre
