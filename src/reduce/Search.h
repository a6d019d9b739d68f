#pragma once

#include "reduce/Choices.h"

#include <limits>

namespace gyre::reduce {

struct Solution {
  /// For each family. They point into the choices.
  llvm::SmallVector<const Choice *> picks;
  /// The counters that the picks use, in ascending order.
  llvm::SmallVector<unsigned> counters;
  bool isChained = false;
  unsigned invariantRegisters = 0;
  double cost = std::numeric_limits<double>::infinity();

  /// Whether the counter's next value is one more link of a chain.
  [[nodiscard]] bool closes(const Choices &choices, unsigned counter) const;
};

/// Improves a few obvious sets of counters, one counter at a time, within a budget of steps.
Solution findSolution(const Choices &choices, const RegisterBudget &registers);

} // namespace gyre::reduce
