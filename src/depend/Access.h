#pragma once

#include "nest/Aliasing.h"

namespace gyre {

/// The `size` bytes at `base + offset`. An access that follows no pattern has a base or symbols that vary.
struct Access {
  Node *step;
  unsigned operand;
  Node *base;
  Index offset;
  Index size;
  bool writes;

  /// For a load or store, or for one of the two pointers of a copy.
  static Access of(Node &step, const Graph &graph, unsigned operand = 0);

  [[nodiscard]] const Block &block() const { return *step->scope; }
  [[nodiscard]] Aliasing::Pointer pointer() const { return {step, operand}; }
};

/// Such as "the store to 'a' on line 7".
std::string describe(const Access &access);

/// In program order.
llvm::SmallVector<Access, 8> accessesIn(const Block &block, const Graph &graph);

} // namespace gyre
