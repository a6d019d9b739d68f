#pragma once

#include "nest/Graph.h"

#include <functional>

namespace gyre {

/// Maps values to values, rebuilding the pure nodes above whatever was replaced.
class Substitution {
public:
  /// Asked once about each node that has no replacement yet; null leaves the node to be rebuilt.
  using Rule = std::function<Node *(Node *)>;

  explicit Substitution(Graph &graph, Rule rule = nullptr) : graph(graph), rule(std::move(rule)) {}
  /// A substitution for the inside of `block` that leaves everything outside it to `outer`.
  Substitution(Substitution &outer, const Block &block, Rule rule = nullptr)
      : graph(outer.graph), rule(std::move(rule)), outer(&outer), within(&block) {}

  void set(const Node *from, Node *to) { nodes[from] = to; }
  [[nodiscard]] Node *lookup(const Node *from) const { return nodes.lookup(from); }
  /// Drops what is known about the values inside a block.
  void forget(const Block &block);
  /// Replaces a counter, or the root's trips.
  void setCounter(const Node *counter, const Index &to) { counters[counter] = to; }

  Node *operator()(Node *node);
  Index operator()(const Index &index);
  llvm::SmallVector<Node *, 3> operator()(llvm::ArrayRef<Node *> list);

  Graph &graph;

private:
  Node *rebuild(Node *node);
  Index mapSymbol(Node *symbol);
  [[nodiscard]] bool belongsOutside(const Node *node) const { return outer && !within->contains(node); }

  Rule rule;
  Substitution *outer = nullptr;
  const Block *within = nullptr;
  llvm::DenseMap<const Node *, Node *> nodes;
  llvm::DenseMap<const Node *, Index> counters;
};

/// Applies `map` to the root and to what follows it. What runs before the guard is left as it is, so `map`
/// may rely on the nest's assumptions.
void rewriteInPlace(Nest &nest, Substitution &map);
/// Applies `map` to the values that leave the nest.
void rewriteOutputs(Nest &nest, Substitution &map);

/// Appends to `into` a copy of `step` and records it in `map`. `replace` may take over any step inside.
using StepReplacer = llvm::function_ref<bool(Node &step, Block &into)>;
void copyStep(Node &step, Block &into, Substitution &map, StepReplacer replace = nullptr);

struct Iterations {
  Index first;
  Index count;
  /// Must be false unless the count is positive.
  Node *mask = nullptr;
};
/// Appends a loop that runs some iterations of `loop`, taking its carried values from `state` and leaving its
/// results there. `inside` is a substitution for `loop` that has not been used yet.
Block &copyIterations(const Block &loop, Block &into, const Iterations &iterations,
                      llvm::MutableArrayRef<Node *> state, Substitution &inside,
                      StepReplacer replace = nullptr);

/// An empty block like `source`, for the caller to fill and append.
Block &openCopy(const Block &source, Block &into, Node *mask, Substitution &map);
/// Tells `copy` what holds when `source` runs, once the counter is mapped.
void copyFacts(const Block &source, Block &copy, Substitution &map);
llvm::SmallVector<Node *, 4> startsOf(const Block &block, Substitution &map);
void setResults(const Block &block, llvm::ArrayRef<Node *> state, Substitution &map);

} // namespace gyre
