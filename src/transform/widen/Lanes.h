#pragma once

#include "nest/Graph.h"

namespace gyre {

/// Makes and takes apart vectors of one length. With one lane, a vector is just its scalar.
class Lanes {
public:
  Lanes(Graph &graph, llvm::ElementCount count) : graph(graph), count(count) {}

  Graph &graph;
  const llvm::ElementCount count;

  /// The number of lanes, with vscale as a symbol.
  [[nodiscard]] Index size() const;
  [[nodiscard]] llvm::Type *of(llvm::Type *element) const;

  [[nodiscard]] Node *splat(Node *scalar) const;
  /// 0, 1, 2, … as integers of the given type.
  [[nodiscard]] Node *ramp(llvm::Type *element) const;
  [[nodiscard]] Node *build(llvm::ArrayRef<Node *> scalars) const;
  [[nodiscard]] Node *extract(Node *vector, const Index &lane) const;
  [[nodiscard]] Node *last(Node *vector) const { return extract(vector, size() - 1); }
  [[nodiscard]] Node *withLast(Node *vector, Node *scalar) const;
  [[nodiscard]] Node *reverse(Node *vector) const;
  /// The last lane of `before`, then all but the last of `vector`.
  [[nodiscard]] Node *shiftIn(Node *before, Node *vector) const;
  /// A fixed vector of booleans as an integer, with lane 0 in its lowest bit.
  [[nodiscard]] Node *asBits(Node *mask) const;
  /// Combines the lanes of all `parts` by an operation that takes no start.
  [[nodiscard]] Node *reduce(unsigned opcode, llvm::Intrinsic::ID intrinsic,
                             llvm::ArrayRef<Node *> parts) const;
};

/// Puts fixed vectors of one length end to end, padded with poison, in at most `count` vectors.
llvm::SmallVector<Node *, 4> concatenate(Graph &graph, llvm::SmallVector<Node *, 4> pieces, size_t count);

} // namespace gyre
