#pragma once

#include "nest/Graph.h"
#include "target/Machine.h"

namespace gyre {

/// What running some nodes takes from each of the core's resources.
struct Usage {
  double scalar = 0;
  double vector = 0;
  double loads = 0;
  double stores = 0;
  /// In cycles.
  double divider = 0;
  double memory = 0;
  /// Cycles that overlap with nothing.
  double stalls = 0;

  /// The cycles for which each resource is busy.
  struct Demands {
    double issue, vector, loads, stores, divider, memory;
  };

  [[nodiscard]] Demands demands(const Core &core) const;
  Usage &add(const Usage &other, double times = 1);
  [[nodiscard]] double instructions() const { return scalar + vector + loads + stores; }
  /// The busiest resource decides, but the others are never quite free.
  [[nodiscard]] double cycles(const Core &core, double latency = 0) const;
};

/// The cost of single nodes on one machine.
class NodeCosts {
public:
  NodeCosts(const Machine &machine, const Graph &graph) : machine(machine), graph(graph) {}

  /// `loop` is the innermost loop around the node, if any.
  [[nodiscard]] Usage usage(const Node &node, const Block *loop) const;
  [[nodiscard]] double instructions(const Node &node, const Usage &usage) const;
  [[nodiscard]] double latency(const Node &node) const;
  /// The vector registers that a value of the type fills; zero for a scalar.
  [[nodiscard]] unsigned registers(llvm::Type *type) const;

private:
  [[nodiscard]] Usage packedUsage(const Node &access, Usage usage) const;
  [[nodiscard]] Usage irregularUsage(const Node &access, Usage usage) const;
  [[nodiscard]] Usage accessUsage(const Node &access, const Block *loop) const;
  /// With scalable vectors at their expected length.
  [[nodiscard]] std::optional<Index> strideIn(const Block &loop, const Index &offset) const;
  [[nodiscard]] double traffic(const Node &access, const Block *loop) const;
  [[nodiscard]] Usage operationUsage(const Node &node) const;
  [[nodiscard]] llvm::InstructionCost throughput(const Node &node) const;
  [[nodiscard]] llvm::InstructionCost shuffleThroughput(const Node &shuffle) const;
  [[nodiscard]] unsigned lanesOf(llvm::Type *type) const;

  const Machine &machine;
  const Graph &graph;
};

} // namespace gyre
