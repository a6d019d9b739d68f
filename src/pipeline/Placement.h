// One attempt to fit a graph into a given interval. Nodes are placed tightest first, each close to its placed
// neighbours. One that finds no room takes the place of others, which are then placed again.
#pragma once

#include "pipeline/Bounds.h"
#include "pipeline/Distances.h"

#include <optional>

namespace gyre {

struct PlacementProblem {
  const Graph &graph;
  const Bands &bands;
  int interval;
  /// All that must hold, and the distances that follow from it.
  llvm::ArrayRef<Edge> edges;
  const Distances &distances;
};

/// Attempts with different numbers try different things; the same number gives the same result. The steps
/// taken are added to `work`.
std::optional<ModuloSchedule> attemptPlacement(const PlacementProblem &problem, unsigned attempt,
                                               int64_t &work);

} // namespace gyre
