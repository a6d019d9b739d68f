#include "pipeline/Placement.h"

#include "pipeline/Reservations.h"
#include "pipeline/Zones.h"

#include <random>

using namespace llvm;

namespace gyre {
namespace {

constexpr unsigned placementsPerNode = 5;
/// How many cycles outside its window a node may be forced at first.
constexpr int firstMargin = 4;
/// What it costs to evict a node for the first time, or to force a node where it was before.
constexpr int evictionCost = 4;
/// Costs are blurred by up to this much, so that no two nodes keep trading places.
constexpr int blur = 8;

class Placer {
public:
  Placer(const PlacementProblem &problem, unsigned attempt, int64_t &work)
      : graph(problem.graph), distances(problem.distances), interval(problem.interval),
        width(graph.processor->issueWidth()), slots(interval * width), attempt(attempt), work(work),
        table(graph, interval), nodes(graph.size()), random(attempt + 1) {
    for (const Edge &edge : problem.edges) {
      if (edge.from != edge.to) {
        nodes[edge.from].edges.push_back(&edge);
        nodes[edge.to].edges.push_back(&edge);
      }
    }
    for (const Lifetime &lifetime : graph.lifetimes) {
      for (const Lifetime::Read &read : lifetime.reads) {
        nodes[read.node].producers.push_back(lifetime.producer);
        nodes[lifetime.producer].consumers.push_back(read.node);
      }
    }
    for (const FlagRange &range : graph.flagRanges) {
      for (const unsigned node : range.nodes)
        nodes[node].flagRanges.push_back(&range);
      for (const unsigned reader : drop_begin(range.nodes)) {
        nodes[reader].producers.push_back(range.nodes.front());
        nodes[range.nodes.front()].consumers.push_back(reader);
      }
    }
    if (attempt % 2 == 0)
      zones = Zones(graph, problem.bands, interval, random());
  }

  std::optional<ModuloSchedule> run() {
    int last = slots - 1;
    while (!table.isAligned(graph.branch(), last))
      --last;
    table.place(graph.branch(), last);
    findWindows();
    for (unsigned step = 0; step < placementsPerNode * graph.size(); ++step) {
      work += graph.size();
      const std::optional<unsigned> node = tightest();
      if (!node)
        return ModuloSchedule{interval, slots, table.positions().vec()};
      if (!placeFreely(*node) && !placeByForce(*node))
        break;
    }
    return std::nullopt;
  }

private:
  struct Node {
    SmallVector<const Edge *, 8> edges;
    SmallVector<unsigned, 4> producers;
    SmallVector<unsigned, 4> consumers;
    SmallVector<const FlagRange *, 1> flagRanges;
    /// The cycles that the placed nodes leave it.
    int earliest = 0;
    int latest = 0;
    int evictions = 0;
    int forcedAt = Reservations::absent;
  };

  [[nodiscard]] int positionOf(unsigned node) const { return table.positions()[node]; }

  void narrowWindow(unsigned node, unsigned placed) {
    const int cycle = positionOf(placed) / width;
    nodes[node].earliest = std::max(nodes[node].earliest, cycle + distances.between(placed, node));
    nodes[node].latest = std::min(nodes[node].latest, cycle - distances.between(node, placed));
  }

  void findWindows() {
    for (unsigned node = 0; node < graph.size(); ++node) {
      if (table.holds(node))
        continue;
      nodes[node].earliest = 0;
      nodes[node].latest = mostStages * interval;
      for (unsigned placed = 0; placed < graph.size(); ++placed)
        if (table.holds(placed))
          narrowWindow(node, placed);
    }
  }

  [[nodiscard]] int placedAmong(ArrayRef<unsigned> some) const {
    return count_if(some, [&](unsigned node) { return table.holds(node); });
  }

  [[nodiscard]] std::optional<unsigned> tightest() const {
    std::optional<unsigned> best;
    int least = std::numeric_limits<int>::max();
    for (const auto [index, node] : enumerate(nodes)) {
      if (table.holds(index))
        continue;
      const bool isLoose = placedAmong(node.producers) + placedAmong(node.consumers) == 0;
      const int room = std::min(node.latest - node.earliest, interval) + (isLoose ? interval / 4 + 1 : 0);
      if (room < least) {
        least = room;
        best = index;
      }
    }
    return best;
  }

  [[nodiscard]] bool isOpen(unsigned node, int position) const {
    return table.isAligned(node, position) && zones.admits(node, position / width);
  }

  /// The slots, within the interval, of a range's placed nodes if `node` were at `position`.
  [[nodiscard]] std::pair<int, int> spanOf(const FlagRange &range, unsigned node, int position) const {
    std::pair span(slots, -1);
    for (const unsigned member : range.nodes)
      if (const int at = member == node ? position : positionOf(member); at != Reservations::absent)
        span = {std::min(span.first, at % slots), std::max(span.second, at % slots)};
    return span;
  }

  void findFlagClashes(unsigned node, int position, Reservations::Nodes &clashes) const {
    const auto evict = [&](const FlagRange &range) {
      const size_t before = clashes.size();
      for (const unsigned member : range.nodes)
        if (table.holds(member) && member != graph.branch())
          clashes.insert(member);
      return clashes.size() > before;
    };
    for (const FlagRange *range : nodes[node].flagRanges) {
      for (const unsigned member : range->nodes)
        if (table.holds(member) && positionOf(member) / slots != position / slots)
          clashes.insert(member);
      const auto [first, last] = spanOf(*range, node, position);
      for (const unsigned index : range->rivals) {
        const auto [rivalFirst, rivalLast] = spanOf(graph.flagRanges[index], node, position);
        if (first < rivalLast && rivalFirst < last && !evict(graph.flagRanges[index]))
          evict(*range);
      }
    }
  }

  [[nodiscard]] Reservations::Nodes clashesAt(unsigned node, int position) const {
    work += 8;
    Reservations::Nodes clashes;
    table.findClashes(node, position, clashes);
    for (const Edge *edge : nodes[node].edges) {
      const bool leads = edge->from == node;
      const unsigned other = leads ? edge->to : edge->from;
      const int from = leads ? position : positionOf(other);
      const int to = (leads ? positionOf(other) : position) + edge->distance * slots;
      if (table.holds(other) && (to <= from || to / width - from / width < edge->latency))
        clashes.insert(other);
    }
    findFlagClashes(node, position, clashes);
    return clashes;
  }

  /// The positions of up to one interval from `margin` cycles outside the node's window, nearest to its
  /// neighbours first, which keeps values short-lived.
  SmallVector<int, 64> candidates(unsigned index, int margin) {
    const Node &node = nodes[index];
    const int producers = placedAmong(node.producers);
    const int consumers = placedAmong(node.consumers);
    int first = std::max(node.earliest - margin, 0);
    int last = node.latest + margin;
    if (producers + consumers == 0 && attempt > 1)
      first += random() % std::clamp(last - first - interval + 2, 1, interval);
    if (consumers > producers)
      first = std::max(first, last - interval - margin + 1);
    else
      last = std::min(last, first + interval + margin - 1);
    SmallVector<int, 64> positions;
    for (int position = first * width; position < (last + 1) * width; ++position)
      if (isOpen(index, position))
        positions.push_back(position);
    if (consumers > producers)
      std::ranges::reverse(positions);
    return positions;
  }

  bool placeFreely(unsigned node) {
    for (const int position : candidates(node, 0)) {
      if (table.ownerOf(position) != Reservations::absent || !clashesAt(node, position).empty())
        continue;
      table.place(node, position);
      for (unsigned other = 0; other < graph.size(); ++other)
        narrowWindow(other, node);
      return true;
    }
    return false;
  }

  /// Adds the placed nodes that are too near or too far by way of nodes not yet placed.
  void findDistant(unsigned node, int cycle, Reservations::Nodes &clashes) const {
    if (cycle >= nodes[node].earliest && cycle <= nodes[node].latest)
      return;
    work += graph.size() / 4;
    for (unsigned other = 0; other < graph.size(); ++other)
      if (const int gap = positionOf(other) / width - cycle;
          table.holds(other) &&
          (gap < distances.between(node, other) || -gap < distances.between(other, node)))
        clashes.insert(other);
  }

  [[nodiscard]] int costOf(unsigned evicted) const { return evictionCost + nodes[evicted].evictions; }

  /// Evicts the nodes that have been evicted least. The branch stays.
  bool placeByForce(unsigned node) {
    int best = Reservations::absent;
    int leastCost = std::numeric_limits<int>::max();
    Reservations::Nodes evicted;
    for (int margin = firstMargin; best == Reservations::absent && margin <= 4 * interval; margin *= 4) {
      for (const int position : candidates(node, margin)) {
        int cost = random() % blur + (position == nodes[node].forcedAt ? evictionCost : 0);
        if (const int owner = table.ownerOf(position);
            cost + (owner == Reservations::absent ? evictionCost : costOf(owner)) >= leastCost)
          continue;
        Reservations::Nodes clashes = clashesAt(node, position);
        findDistant(node, position / width, clashes);
        for (const unsigned other : clashes)
          cost += costOf(other);
        if (cost < leastCost && !clashes.contains(graph.branch())) {
          leastCost = cost;
          best = position;
          evicted = std::move(clashes);
        }
      }
    }
    if (best == Reservations::absent)
      return false;
    for (const unsigned other : evicted) {
      table.remove(other);
      ++nodes[other].evictions;
    }
    table.place(node, nodes[node].forcedAt = best);
    findWindows();
    return true;
  }

  const Graph &graph;
  const Distances &distances;
  int interval;
  int width;
  int slots;
  unsigned attempt;
  int64_t &work;
  Reservations table;
  std::vector<Node> nodes;
  Zones zones;
  std::minstd_rand random;
};

} // namespace

std::optional<ModuloSchedule> attemptPlacement(const PlacementProblem &problem, unsigned attempt,
                                               int64_t &work) {
  return Placer(problem, attempt, work).run();
}

} // namespace gyre
