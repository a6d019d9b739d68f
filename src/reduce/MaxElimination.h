#pragma once

#include "loop/LoopEdit.h"

namespace gyre::reduce {

/// Turns the latch's `++i != max(n, 1)` into `++i < n` if nothing else needs the maximum. This comes after
/// the counters are chosen, because an ordered test cannot move to another counter.
void eliminateMaximum(LoopEdit &edit);

} // namespace gyre::reduce
