#pragma once

#include "nest/Graph.h"

namespace gyre {

/// Which values differ between neighbouring iterations of a loop, at the same point of its inner loops.
class Varying {
public:
  Varying(const Block &loop, Graph &graph);

  /// False for null, the mask that is always true.
  bool operator()(const Node *node) const;
  bool operator()(const Index &index) const;
  /// How much the index grows from one iteration to the next, if that is all that differs about it.
  [[nodiscard]] std::optional<Index> stride(const Index &index) const;
  /// The same for a pointer, in bytes.
  [[nodiscard]] std::optional<Index> stride(const Node *pointer) const;

  /// For an inner loop that lanes leave at different times, a placeholder for the lanes still in it; else
  /// null.
  [[nodiscard]] Node *runningMask(const Block &inner) const { return running.lookup(&inner); }

private:
  llvm::DenseMap<const Block *, Node *> running;
  const Block *loop;
  llvm::SmallPtrSet<const Node *, 8> carried;
  mutable llvm::DenseMap<const Node *, bool> known;
};

} // namespace gyre
