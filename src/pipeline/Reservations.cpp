#include "pipeline/Reservations.h"

using namespace llvm;

namespace gyre {

Reservations::Reservations(const Graph &graph, int interval)
    : graph(graph), interval(interval), width(graph.processor->issueWidth()), slots(interval * width),
      placed(graph.size(), absent), owners(slots, absent), holders(graph.processor->resources() * interval) {
  for (const Demand &demand : graph.demands) {
    if (demand.writesInOrder) {
      slowest = std::max(slowest, demand.lastWrite);
      quickest = std::min(quickest, demand.firstWrite);
    }
  }
}

bool Reservations::isAligned(unsigned node, int position) const {
  const Demand &demand = graph.demands[node];
  return position % width == 0 || (!demand.beginsGroup && position % width + demand.slots <= width);
}

int Reservations::slotsOf(unsigned node, int position) const {
  const Demand &demand = graph.demands[node];
  return demand.endsGroup ? alignTo(position + demand.slots, width) - position : demand.slots;
}

bool Reservations::hasSlots(unsigned node, int position) const {
  return all_of(seq(slotsOf(node, position)),
                [&](int slot) { return owners[(position + slot) % slots] == absent; });
}

int Reservations::cyclesBetween(int from, int to) const {
  from %= slots;
  to %= slots;
  return (to < from ? to + slots : to) / width - from / width;
}

void Reservations::findOvertaking(unsigned node, int position, Nodes &clashes) const {
  const Demand &own = graph.demands[node];
  const auto ordered = [&](int slot) {
    const int other = owners[slot % slots];
    return other != absent && graph.demands[other].writesInOrder ? other : absent;
  };
  for (int ahead = 1; ahead < std::min(slots, (own.lastWrite - quickest) * width); ++ahead)
    if (const int later = ordered(position + ahead);
        later != absent &&
        cyclesBetween(position, placed[later]) + graph.demands[later].firstWrite < own.lastWrite)
      clashes.insert(later);
  for (int behind = 1; behind < std::min(slots, (slowest - own.firstWrite) * width); ++behind)
    if (const int earlier = ordered(position + slots - behind);
        earlier != absent &&
        cyclesBetween(placed[earlier], position) + own.firstWrite < graph.demands[earlier].lastWrite)
      clashes.insert(earlier);
}

void Reservations::findClashes(unsigned node, int position, Nodes &clashes) const {
  for (const int slot : seq(slotsOf(node, position)))
    if (const int owner = owners[(position + slot) % slots]; owner != absent)
      clashes.insert(owner);
  if (graph.demands[node].writesInOrder)
    findOvertaking(node, position, clashes);
  for (const Shadow &shadow : graph.shadows) {
    if (shadow.access == node && holds(shadow.increment) &&
        cyclesBetween(placed[shadow.increment], position) < shadow.latency)
      clashes.insert(shadow.increment);
    if (shadow.increment == node && holds(shadow.access) &&
        cyclesBetween(position, placed[shadow.access]) < shadow.latency)
      clashes.insert(shadow.access);
  }
  for (const Demand::Hold &hold : graph.demands[node].holds) {
    for (const int cycle : seq(hold.from, hold.to)) {
      const auto &others = holders[unitIndex(hold.resource, position / width + cycle)];
      if (std::ssize(others) >= graph.processor->units(hold.resource) && !others.empty() &&
          none_of(others, [&](unsigned other) { return clashes.contains(other); }))
        clashes.insert(others.back());
    }
  }
}

void Reservations::place(unsigned node, int position) {
  placed[node] = position;
  for (const int slot : seq(slotsOf(node, position)))
    owners[(position + slot) % slots] = node;
  for (const Demand::Hold &hold : graph.demands[node].holds)
    for (const int cycle : seq(hold.from, hold.to))
      holders[unitIndex(hold.resource, position / width + cycle)].push_back(node);
}

void Reservations::remove(unsigned node) {
  const int position = std::exchange(placed[node], absent);
  for (const int slot : seq(slotsOf(node, position)))
    owners[(position + slot) % slots] = absent;
  for (const Demand::Hold &hold : graph.demands[node].holds)
    for (const int cycle : seq(hold.from, hold.to))
      erase(holders[unitIndex(hold.resource, position / width + cycle)], node);
}

} // namespace gyre
