#pragma once

#include "reduce/Registers.h"

namespace gyre::reduce {

/// What the loop's arithmetic costs as it stands, in the units of a solution.
double inputCost(const LoopEdit &edit, const Addressing &target, const LoopUses &uses,
                 const RegisterBudget &registers);

} // namespace gyre::reduce
