#pragma once

#include "pipeline/Graph.h"

namespace gyre {

/// The modulo reservation table: which node has each issue slot and each unit, in each cycle of the interval.
class Reservations {
public:
  static constexpr int absent = -1;
  using Nodes = llvm::SmallSetVector<unsigned, 8>;

  Reservations(const Graph &graph, int interval);

  [[nodiscard]] llvm::ArrayRef<int> positions() const { return placed; }
  [[nodiscard]] bool holds(unsigned node) const { return placed[node] != absent; }

  /// Whether the node may start at that slot of a cycle.
  [[nodiscard]] bool isAligned(unsigned node, int position) const;
  [[nodiscard]] int ownerOf(int position) const { return owners[position % slots]; }
  /// Adds the nodes that must go before this one can be placed.
  void findClashes(unsigned node, int position, Nodes &clashes) const;

  void place(unsigned node, int position);
  void remove(unsigned node);

private:
  [[nodiscard]] int slotsOf(unsigned node, int position) const;
  [[nodiscard]] size_t unitIndex(unsigned resource, int cycle) const {
    return resource * interval + cycle % interval;
  }
  /// The cycles from the issue at one position until the next issue at the other.
  [[nodiscard]] int cyclesBetween(int from, int to) const;
  void findOvertaking(unsigned node, int position, Nodes &clashes) const;

  const Graph &graph;
  int interval;
  int width;
  int slots;
  /// The longest and shortest latencies of nodes that write in order.
  int slowest = 0;
  int quickest = std::numeric_limits<int>::max();
  std::vector<int> placed;
  std::vector<int> cycleOfSlot;
  /// For each slot, the node that has it, and the node that starts in it if that writes in order.
  std::vector<int> owners;
  std::vector<int> writers;
  std::vector<llvm::SmallVector<const Shadow *, 1>> shadows;
  std::vector<llvm::SmallVector<unsigned, 2>> holders;
};

} // namespace gyre
