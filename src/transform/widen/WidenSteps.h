#pragma once

#include "transform/widen/Widener.h"

namespace gyre {

/// Appends the wide form of a group of steps to `into`. `active` masks the lanes that do not get this far.
void widenGroup(Widener &widener, const Group &group, Block &into, Node *active);

} // namespace gyre
