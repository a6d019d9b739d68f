#pragma once

#include "loop/LoopEdit.h"

namespace gyre::reduce {

/// Replaces conversions of counters to floating point with counters of that type, where every value is exact.
void addFloatShadows(LoopEdit &edit);

} // namespace gyre::reduce
