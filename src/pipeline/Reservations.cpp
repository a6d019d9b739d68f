#include "pipeline/Reservations.h"

using namespace llvm;

namespace gyre {

Reservations::Reservations(const Graph &graph, int interval)
    : graph(graph), interval(interval), width(graph.processor->issueWidth()), slots(interval * width),
      placed(graph.size(), absent), owners(slots, absent), writers(slots, absent), shadows(graph.size()),
      holders(graph.processor->resources() * interval) {
  for (const int slot : seq(slots))
    cycleOfSlot.push_back(slot / width);
  for (const Shadow &shadow : graph.shadows) {
    shadows[shadow.increment].push_back(&shadow);
    shadows[shadow.access].push_back(&shadow);
  }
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

int Reservations::cyclesBetween(int from, int to) const {
  from %= slots;
  to %= slots;
  return cycleOfSlot[to] - cycleOfSlot[from] + (to < from ? interval : 0);
}

void Reservations::findOvertaking(unsigned node, int position, Nodes &clashes) const {
  const Demand &own = graph.demands[node];
  // Visits the slots on one side, and tells each node there how many cycles away it starts.
  const auto scan = [&](int direction, int reach, auto clashesAt) {
    int slot = position % slots;
    for (int cycles = 0, left = slots - 1; left > 0; --left) {
      const int cycle = cycleOfSlot[slot];
      slot += direction;
      if (slot < 0 || slot == slots)
        slot -= direction * slots;
      cycles += cycleOfSlot[slot] != cycle;
      if (cycles >= reach)
        return;
      if (const int other = writers[slot]; other != absent && clashesAt(graph.demands[other], cycles))
        clashes.insert(other);
    }
  };
  scan(1, own.lastWrite - quickest,
       [&](const Demand &later, int cycles) { return cycles + later.firstWrite < own.lastWrite; });
  scan(-1, slowest - own.firstWrite,
       [&](const Demand &earlier, int cycles) { return cycles + own.firstWrite < earlier.lastWrite; });
}

void Reservations::findClashes(unsigned node, int position, Nodes &clashes) const {
  for (const int slot : seq(slotsOf(node, position)))
    if (const int owner = owners[(position + slot) % slots]; owner != absent)
      clashes.insert(owner);
  if (graph.demands[node].writesInOrder)
    findOvertaking(node, position, clashes);
  for (const Shadow &shadow : make_pointee_range(shadows[node])) {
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
  if (graph.demands[node].writesInOrder)
    writers[position % slots] = node;
  for (const int slot : seq(slotsOf(node, position)))
    owners[(position + slot) % slots] = node;
  for (const Demand::Hold &hold : graph.demands[node].holds)
    for (const int cycle : seq(hold.from, hold.to))
      holders[unitIndex(hold.resource, position / width + cycle)].push_back(node);
}

void Reservations::remove(unsigned node) {
  const int position = std::exchange(placed[node], absent);
  writers[position % slots] = absent;
  for (const int slot : seq(slotsOf(node, position)))
    owners[(position + slot) % slots] = absent;
  for (const Demand::Hold &hold : graph.demands[node].holds)
    for (const int cycle : seq(hold.from, hold.to))
      erase(holders[unitIndex(hold.resource, position / width + cycle)], node);
}

} // namespace gyre
