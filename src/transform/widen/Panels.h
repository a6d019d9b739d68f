#pragma once

#include "nest/Graph.h"

namespace gyre {

/// In a widened loop whose accesses with different bases never collide: copies to the stack each column of
/// vectors that a loop inside it sweeps again in every iteration. The copy is contiguous, so it stays in the
/// nearest cache whatever the pitch of the rows. False if there is no such column.
bool packPanels(Block &wide, Graph &graph);

} // namespace gyre
