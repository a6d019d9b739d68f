#include "pipeline/Bounds.h"

#include "pipeline/Distances.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace gyre {
namespace {

/// With `whileHeld`, the cycles for which the nodes keep the processor busy; without, those in which they
/// issue.
int cyclesFor(const Graph &graph, ArrayRef<unsigned> nodes, bool whileHeld) {
  const int width = graph.processor->issueWidth();
  int slots = 0;
  int begins = 0;
  int ends = 0;
  SmallVector<int, 32> uses(graph.processor->resources());
  for (const unsigned node : nodes) {
    const Demand &demand = graph.demands[node];
    const int own = demand.beginsGroup && demand.endsGroup ? alignTo(demand.slots, width) : demand.slots;
    slots += whileHeld ? own : std::min(own, width);
    begins += demand.beginsGroup;
    ends += demand.endsGroup;
    for (const Demand::Hold &hold : demand.holds)
      uses[hold.resource] += whileHeld ? hold.to - hold.from : hold.from == 0;
  }
  int cycles = std::max({divideCeilSigned(slots, width), begins, ends});
  for (const auto [resource, count] : enumerate(uses))
    if (count > 0)
      cycles = std::max(cycles, divideCeilSigned(count, graph.processor->units(resource)));
  return cycles;
}

/// A node that begins a group shares its cycle with no quicker one.
int cyclesToIssue(const Graph &graph, ArrayRef<unsigned> nodes) {
  int cycles = cyclesFor(graph, nodes, /*whileHeld=*/false);
  SmallSetVector<int, 4> latencies;
  for (const unsigned node : nodes)
    if (graph.demands[node].beginsGroup)
      latencies.insert(graph.demands[node].lastWrite);
  for (const int latency : latencies) {
    SmallVector<unsigned> leaders;
    SmallVector<unsigned> quicker;
    for (const unsigned node : nodes) {
      const Demand &demand = graph.demands[node];
      if (demand.beginsGroup && demand.lastWrite >= latency)
        leaders.push_back(node);
      else if (demand.firstWrite < latency)
        quicker.push_back(node);
    }
    cycles = std::max<int>(cycles, leaders.size() + cyclesFor(graph, quicker, /*whileHeld=*/false));
  }
  return cycles;
}

/// `nodes` are sorted by their first write.
Bands groupIntoBands(const Graph &graph, ArrayRef<unsigned> nodes) {
  Bands bands;
  for (const unsigned node : nodes) {
    const Demand &demand = graph.demands[node];
    if (bands.empty() || demand.firstWrite > bands.back().lastWrite + 1)
      bands.push_back({demand.firstWrite, demand.lastWrite, {}});
    bands.back().lastWrite = std::max(bands.back().lastWrite, demand.lastWrite);
    bands.back().nodes.push_back(node);
  }
  size_t below = 0;
  for (Band &band : bands) {
    band.cycles = cyclesToIssue(graph, band.nodes);
    band.sharesCycle =
        any_of(nodes.take_front(below),
               [&](unsigned node) { return node != graph.branch() && !graph.demands[node].endsGroup; }) &&
        any_of(nodes.drop_front(below), [&](unsigned node) { return !graph.demands[node].beginsGroup; });
    below += band.nodes.size();
  }
  return bands;
}

/// Each rise to a slower band may share a cycle with a band below. Each must be undone by a fall, in which
/// nothing issues for one cycle less than the latencies differ.
int cyclesForBands(ArrayRef<Band> bands) {
  int cycles = 0;
  for (const auto [index, band] : enumerate(bands))
    cycles +=
        band.cycles - band.sharesCycle + (index == 0 ? 0 : band.firstWrite - bands[index - 1].lastWrite - 1);
  return cycles;
}

} // namespace

Bands bandsOf(const Graph &graph) {
  const auto writesOf = [&](unsigned node) {
    return std::pair(graph.demands[node].firstWrite, graph.demands[node].lastWrite);
  };
  SmallVector<unsigned> nodes = to_vector(
      make_filter_range(seq(graph.size()), [&](unsigned node) { return graph.demands[node].writesInOrder; }));
  stable_sort(nodes, [&](unsigned left, unsigned right) { return writesOf(left) < writesOf(right); });
  Bands best = groupIntoBands(graph, nodes);
  // A few nodes of a latency in between would join two bands, and hide what the rest cost.
  for (const auto &writes : SmallSetVector<std::pair<int, int>, 8>(from_range, map_range(nodes, writesOf))) {
    SmallVector<unsigned> rest =
        filter_to_vector(nodes, [&](unsigned node) { return writesOf(node) != writes; });
    if (Bands bands = groupIntoBands(graph, rest); cyclesForBands(bands) > cyclesForBands(best)) {
      best = std::move(bands);
      nodes = std::move(rest);
    }
  }
  return best;
}

int resourceBound(const Graph &graph) {
  int writing = 0;
  for (const Demand &demand : graph.demands)
    writing += demand.writesInOrder ? demand.lastWrite - demand.firstWrite : 0;
  return std::max({cyclesFor(graph, to_vector(seq(graph.size())), /*whileHeld=*/true),
                   cyclesForBands(bandsOf(graph)), writing});
}

int recurrenceBound(const Graph &graph, ArrayRef<Edge> edges, int least) {
  const auto tooShort = [&](int interval) { return !Distances(graph.size(), interval).addAll(edges); };
  if (!tooShort(least))
    return least;
  // No circuit is longer than a path through every node.
  SmallVector<int> longest(graph.size());
  for (const Edge &edge : edges)
    longest[edge.from] = std::max(longest[edge.from], edge.latency);
  return *partition_point(seq(least + 1, std::max(least, sum_of(longest)) + 1), tooShort);
}

} // namespace gyre
