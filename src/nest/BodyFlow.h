#pragma once

#include "nest/Graph.h"

#include "llvm/Analysis/LoopInfo.h"

namespace gyre {

/// Whether the edge is one side of a branch, and leads to code that never returns.
bool failsCheck(const llvm::BasicBlock *from, const llvm::BasicBlock *to);

/// The control flow of one iteration of a loop, turned into masks. Each inner loop counts as one place, named
/// by its header.
class BodyFlow {
public:
  /// Nothing if the body holds a cycle that is not a natural loop.
  static std::optional<BodyFlow> of(const llvm::Loop &loop, bool trustChecks, const llvm::LoopInfo &loops,
                                    Graph &graph);

  /// Whether the edge is taken to be a check that never fails.
  [[nodiscard]] bool isIgnored(const llvm::BasicBlock *from, const llvm::BasicBlock *to) const {
    return trustChecks && failsCheck(from, to);
  }
  /// The places, each after all that lead to it.
  [[nodiscard]] llvm::ArrayRef<llvm::BasicBlock *> places() const { return order; }
  /// Says when the edge is taken, given that its place runs. A place's edges must be set before later
  /// places are asked about.
  void setCondition(llvm::BasicBlock *from, llvm::BasicBlock *to, Node *condition);

  /// When the place of `block` runs.
  Node *mask(llvm::BasicBlock *block) { return maskFrom(0, placeOf(block)); }
  /// When the edge is taken.
  Node *mask(llvm::BasicBlock *from, llvm::BasicBlock *to) { return edgeMaskFrom(0, from, to); }
  /// When the edge is taken, given that its place runs.
  [[nodiscard]] Node *condition(llvm::BasicBlock *from, llvm::BasicBlock *to) const;
  /// A condition that tells this edge from the others into `to`.
  Node *arrivesBy(llvm::BasicBlock *from, llvm::BasicBlock *to);

private:
  BodyFlow(const llvm::Loop &loop, const llvm::LoopInfo &loops, Graph &graph)
      : loop(&loop), loops(&loops), graph(&graph) {}

  /// The number of the place that holds `block`; the end of the iteration for a block outside the loop.
  [[nodiscard]] unsigned placeOf(const llvm::BasicBlock *block) const;
  [[nodiscard]] llvm::SmallVector<llvm::BasicBlock *, 2> successorsOf(llvm::BasicBlock *place) const;
  bool sort();
  void findDominators();
  Node *maskFrom(unsigned dominator, unsigned place);
  Node *edgeMaskFrom(unsigned dominator, llvm::BasicBlock *from, llvm::BasicBlock *to);

  const llvm::Loop *loop;
  const llvm::LoopInfo *loops;
  Graph *graph;
  bool trustChecks = false;
  llvm::SmallVector<llvm::BasicBlock *, 8> order;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> numbers;
  /// Immediate dominators and post-dominators, by place number.
  llvm::SmallVector<unsigned, 8> above, below;
  llvm::DenseMap<std::pair<llvm::BasicBlock *, llvm::BasicBlock *>, Node *> conditions;
  llvm::DenseMap<std::pair<unsigned, unsigned>, Node *> masks;
};

} // namespace gyre
