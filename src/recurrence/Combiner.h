#pragma once

#include "nest/Graph.h"

namespace gyre {

/// An associative and commutative operation.
struct Combiner {
  /// What the source's operations must allow before their order may change.
  enum class Needs : uint8_t { Nothing, Reassociation, NoNaNsOrSignedZeros };

  unsigned opcode;
  llvm::Intrinsic::ID intrinsic;
  llvm::Intrinsic::ID acrossLanes;
  Needs needs = Needs::Nothing;

  /// Null if the operation is not one. Each combiner is one object.
  static const Combiner *find(unsigned opcode,
                              llvm::Intrinsic::ID intrinsic = llvm::Intrinsic::not_intrinsic);

  Node *apply(Graph &graph, Node *a, Node *b, llvm::FastMathFlags fastMath) const;
  /// `start` combined with all lanes of `vector`; in order, for a floating-point sum without `reassoc`.
  Node *applyToLanes(Graph &graph, Node *start, Node *vector, llvm::FastMathFlags fastMath) const;
  /// Not for floating-point minima and maxima.
  Node *identity(Graph &graph, llvm::Type *type) const;
  /// A value that can join a total which includes `start`, any number of times, without changing it.
  Node *neutral(Graph &graph, Node *start) const;
};

} // namespace gyre
