#pragma once

#include "reduce/Uses.h"

namespace gyre::reduce {

/// The integer registers that a loop has left for its counters and their invariants.
struct RegisterBudget {
  /// Negative if the rest of the loop already spills.
  int free = 0;
  /// Invariants that occupy a register whichever counters are chosen.
  llvm::SmallSetVector<llvm::Value *, 8> held{};

  /// The cost, for each iteration, of keeping these alive.
  [[nodiscard]] double costOf(unsigned invariants, unsigned counters) const;
};

RegisterBudget findRegisterBudget(const LoopEdit &edit, const Addressing &target, const LoopUses &uses);

} // namespace gyre::reduce
