#pragma once

#include "reduce/Invariants.h"

namespace gyre::reduce {

/// Gives the loop the solution's counters, and computes every site from them. No new instruction has a flag
/// that could make poison. The old arithmetic is left unused.
void rewriteUses(const LoopEdit &edit, const Addressing &target, const LoopUses &uses, const Choices &choices,
                 const Solution &solution, const Invariants &invariants);

} // namespace gyre::reduce
