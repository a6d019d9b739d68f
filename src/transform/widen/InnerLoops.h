#pragma once

#include "transform/widen/Widener.h"

namespace gyre {

/// Appends an inner loop that runs for all lanes at once. `active` masks the lanes that do not reach it.
void widenInnerLoop(Widener &widener, const Block &inner, Block &into, Node *active);

} // namespace gyre
