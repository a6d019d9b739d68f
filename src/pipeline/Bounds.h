// Intervals that no schedule can beat.
#pragma once

#include "pipeline/Graph.h"

namespace gyre {

/// Nodes that write their results in order, at latencies at most one cycle apart. They mix freely, but a node
/// of a quicker band cannot follow them without an idle cycle.
struct Band {
  int firstWrite;
  int lastWrite;
  llvm::SmallVector<unsigned> nodes;
  /// The fewest cycles in which they can issue.
  int cycles = 0;
  /// Whether their first cycle can be the last of a quicker band.
  bool sharesCycle = false;
};

/// Quickest first.
using Bands = llvm::SmallVector<Band, 4>;

/// The bands that limit the interval most. They may leave some nodes out.
Bands bandsOf(const Graph &graph);

/// From the issue slots, the units, and the order of results.
int resourceBound(const Graph &graph);

/// The least interval, from `least` on, at which all circuits of `edges` fit.
int recurrenceBound(const Graph &graph, llvm::ArrayRef<Edge> edges, int least);

} // namespace gyre
