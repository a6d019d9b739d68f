#pragma once

#include "nest/Graph.h"

namespace gyre {

/// Which values differ between neighbouring iterations of a loop, at the same point of its inner loops.
class Varying {
public:
  explicit Varying(const Block &loop);

  /// False for null, the mask that is always true.
  bool operator()(const Node *node) const;
  bool operator()(const Index &index) const;
  /// How much the index grows from one iteration to the next, if that is all that differs about it.
  [[nodiscard]] std::optional<Index> stride(const Index &index) const;
  /// The same for a pointer, in bytes.
  [[nodiscard]] std::optional<Index> stride(const Node *pointer) const;

private:
  const Block *loop;
  llvm::SmallPtrSet<const Node *, 8> carried;
  mutable llvm::DenseMap<const Node *, bool> known;
};

} // namespace gyre
