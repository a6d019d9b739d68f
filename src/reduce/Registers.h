#pragma once

#include "reduce/Uses.h"

#include "llvm/ADT/SetVector.h"

#include <utility>

namespace gyre::reduce {

/// The integer registers that a loop has left for its counters and their invariants.
struct RegisterBudget {
  /// Negative if the rest of the loop already spills.
  int free = 0;
  /// Invariants that occupy a register whichever counters are chosen.
  llvm::SmallSetVector<llvm::Value *, 8> held{};

  /// A register is never quite free: the code around the loop wants it too.
  static constexpr double occupation = 0.08;
  static constexpr double reload = 1;
  static constexpr double reloadAndStore = 2;

  /// What one more invariant costs once this many registers are taken.
  [[nodiscard]] double priceOfNext(unsigned taken) const {
    return std::cmp_less(taken, free) ? occupation : occupation + reload;
  }
  /// The cost, for each iteration, of keeping these alive.
  [[nodiscard]] double costOf(unsigned invariants, unsigned counters) const;
};

RegisterBudget findRegisterBudget(const LoopEdit &edit, const Addressing &target, const LoopUses &uses);

} // namespace gyre::reduce
