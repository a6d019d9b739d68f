#pragma once

#include "reduce/Search.h"

#include <map>

namespace gyre::reduce {

using Invariants = std::map<Linear, llvm::Value *>;

/// Computes, before the loop, the starts, steps and bases of a solution. There is no answer if one of them
/// cannot be computed there; only unused instructions have then been added.
///
/// A family may be given a counter whose start has nothing to do with it, and a base that takes that start
/// away again. Poison would not cancel so, and whatever is borrowed in this way is frozen first.
std::optional<Invariants> emitInvariants(LoopEdit &edit, const LoopUses &uses, const Choices &choices,
                                         const Solution &solution, Atoms &atoms);

} // namespace gyre::reduce
