#pragma once

#include "reduce/Choices.h"

namespace gyre::reduce {

/// The counters worth considering, not yet priced: the loop's own, those that several families could share or
/// that end at zero, and then each family's own value.
std::vector<Counter> proposeCounters(const LoopUses &uses, const Addressing &target, Atoms &atoms,
                                     llvm::ScalarEvolution &evolution);

/// What a counter with this step has gained by the iteration in which the test holds, if that is known.
std::optional<Linear> gainUntil(const Family &family, const Linear &step, Atoms &atoms,
                                llvm::ScalarEvolution &evolution);

/// The same, unless the counter may have gained as much in another iteration.
std::optional<Linear> uniqueGainUntil(const Family &family, const Linear &step, Atoms &atoms,
                                      llvm::ScalarEvolution &evolution);

} // namespace gyre::reduce
