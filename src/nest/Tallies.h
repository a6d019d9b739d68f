// Carried values that only ever grow by a little: the position in an output that some iterations append to.
#pragma once

#include "nest/Nest.h"

namespace gyre {

/// The least and most that one iteration adds to an integer, if it does so without wrapping.
std::optional<Interval> growthOf(const Carry &carry);

/// Replaces each pointer that iterations may or may not advance by its start plus a carried count. True if
/// there was one.
bool countPointerAdvances(Nest &nest);

} // namespace gyre
