#pragma once

#include "pipeline/Graph.h"

namespace gyre {

/// For one interval, the fewest cycles by which each node must follow each other node of its iteration.
class Distances {
public:
  static constexpr int unrelated = -(1 << 28);

  Distances(unsigned nodes, int interval);

  [[nodiscard]] int between(unsigned from, unsigned to) const { return cycles[from * nodes + to]; }

  /// The cycles that would be left over on the tightest circuit through the edge; negative if it cannot hold.
  [[nodiscard]] int slackOf(const Edge &edge) const {
    return -(lengthOf(edge) + between(edge.to, edge.from));
  }

  /// Adds an edge that has slack.
  void add(const Edge &edge);
  /// False, leaving the distances meaningless, if the edges cannot all hold.
  [[nodiscard]] bool addAll(llvm::ArrayRef<Edge> edges);

private:
  [[nodiscard]] int lengthOf(const Edge &edge) const { return edge.latency - edge.distance * interval; }
  /// Lets `from` reach whatever `via` does, `length` cycles further away.
  void extend(unsigned from, unsigned via, int length);

  unsigned nodes;
  int interval;
  std::vector<int> cycles;
};

} // namespace gyre
