#pragma once

#include "pipeline/Bounds.h"

#include "llvm/ADT/SmallBitVector.h"

namespace gyre {

/// Where results are written in order, mixing quick and slow nodes wastes cycles. Zones divide the interval
/// so that the bands follow each other, quickest first, and the latency falls only once.
class Zones {
public:
  /// Admits every node everywhere.
  Zones() = default;
  /// `choice` decides where in its zone the branch falls, and so where the interval begins.
  Zones(const Graph &graph, const Bands &bands, int interval, unsigned choice);

  [[nodiscard]] bool admits(unsigned node, int cycle) const;

private:
  /// For each node, the cycles that it may use; empty for any.
  std::vector<llvm::SmallBitVector> open;
};

} // namespace gyre
