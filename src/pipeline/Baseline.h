#pragma once

#include "pipeline/Graph.h"

namespace gyre {

/// The cycles that an iteration should take as an ordinary scheduler would order it.
int cyclesWithoutOverlap(const Graph &graph);

} // namespace gyre
