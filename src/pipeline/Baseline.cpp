#include "pipeline/Baseline.h"

#include "pipeline/Reservations.h"

using namespace llvm;

namespace gyre {
namespace {

using Incoming = std::vector<SmallVector<Edge, 4>>;

/// By the cycle in which each could issue on a machine without limits, and the branch last.
SmallVector<unsigned> byDepth(const Graph &graph, const Incoming &incoming) {
  SmallVector<int> ready(graph.size());
  for (const unsigned node : seq(graph.size()))
    for (const Edge &edge : incoming[node])
      ready[node] = std::max(ready[node], ready[edge.from] + edge.latency);
  SmallVector<unsigned> order = to_vector(seq(graph.size()));
  stable_sort(drop_end(order), [&](unsigned left, unsigned right) { return ready[left] < ready[right]; });
  return order;
}

/// Gives each node in turn the first position that it can have; with `keepsOrder`, none before an earlier
/// node's.
std::vector<int> issue(const Graph &graph, const Incoming &incoming, ArrayRef<unsigned> order,
                       bool keepsOrder) {
  // Long enough that nothing wraps around.
  int horizon = 0;
  for (const Demand &demand : graph.demands) {
    horizon += 2 + 2 * demand.lastWrite + demand.slots;
    for (const Demand::Hold &hold : demand.holds)
      horizon += hold.to;
  }
  Reservations table(graph, 2 * horizon);
  const int width = graph.processor->issueWidth();
  int position = 0;
  for (const unsigned node : order) {
    if (!keepsOrder)
      position = 0;
    for (const Edge &edge : incoming[node]) {
      const int source = table.positions()[edge.from];
      position = std::max({position, source, (source / width + edge.latency) * width});
    }
    for (Reservations::Nodes clashes;; ++position, clashes.clear()) {
      table.findClashes(node, position, clashes);
      if (clashes.empty() && table.isAligned(node, position))
        break;
    }
    table.place(node, position);
  }
  return table.positions();
}

} // namespace

int cyclesWithoutOverlap(const Graph &graph) {
  Incoming incoming(graph.size());
  for (const Edge &edge : graph.dependences)
    if (edge.distance == 0)
      incoming[edge.to].push_back(edge);

  // LLVM's schedulers know nothing of the order of results.
  Graph simplified = graph;
  for (Demand &demand : simplified.demands)
    demand.writesInOrder = false;
  SmallVector<unsigned> order = byDepth(graph, incoming);
  const std::vector<int> listed = issue(simplified, incoming, order, /*keepsOrder=*/false);
  sort(drop_end(order), [&](unsigned left, unsigned right) { return listed[left] < listed[right]; });

  const std::vector<int> positions = issue(graph, incoming, order, /*keepsOrder=*/true);
  const auto cycleOf = [&](unsigned node) { return positions[node] / graph.processor->issueWidth(); };
  int cycles = cycleOf(graph.branch()) + 1;
  for (const Edge &edge : graph.dependences)
    if (edge.distance > 0)
      cycles = std::max(
          cycles, divideCeilSigned(cycleOf(edge.from) + edge.latency - cycleOf(edge.to), edge.distance));
  return cycles;
}

} // namespace gyre
