#pragma once

#include "nest/Nest.h"
#include "support/Budget.h"

namespace gyre {

/// In a single loop, assumes that a stride which the caller supplies is one, as in `x[i * step]`. The length
/// of a matrix's rows is not such a stride: a guard on it would never pass.
void assumeUnitStrides(Nest &nest, Budget &budget);

} // namespace gyre
