#pragma once

#include "nest/Nest.h"

namespace gyre {

/// Stops the compiler, printing the nest, if it breaks an invariant.
void verify(const Nest &nest);

} // namespace gyre
