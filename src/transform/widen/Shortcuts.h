#pragma once

#include "transform/widen/Widener.h"

namespace gyre {

/// Widens a division, or an access that follows no stride, in a way that beats taking its lanes one by one.
/// False if it has none.
bool takeShortcut(Widener &widener, Node &step, Block &into, Node *mask);

} // namespace gyre
