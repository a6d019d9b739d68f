#pragma once

#include "transform/widen/Widener.h"

namespace gyre {

/// Widens unmasked accesses with a short stride as whole vectors and shuffles. False if that cannot be done.
bool widenRecords(Widener &widener, const Group &group, Block &into);

} // namespace gyre
