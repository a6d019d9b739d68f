#pragma once

#include "pipeline/Graph.h"

namespace gyre {

/// Turns the loop into the kernel of a legal schedule, by one rotation for each stage but the first. Each
/// adds a block to the prologue, which starts one more iteration, and one to the epilogue, which finishes it.
/// A short count leaves from the prologue for the matching block of the epilogue.
void expand(BlockLoop loop, const Graph &graph, const ModuloSchedule &schedule);

} // namespace gyre
