#pragma once

#include "nest/Graph.h"
#include "support/Budget.h"

namespace gyre {

enum class Side : uint8_t { Least, Greatest };

/// Reasons about indices with what holds whenever one block runs: its facts and counter range, and those of
/// the blocks around it. When the budget runs out nothing more is proved.
class Prover {
public:
  Prover(Graph &graph, const Block &where, Budget &budget);

  /// Adds what holds whenever `block` runs, for reasoning about the case in which it does.
  void supposeRuns(const Block &block);

  bool nonNegative(const Index &index);
  bool negative(const Index &index) { return nonNegative(-index - 1); }
  bool within(const Index &index, Interval range);

  /// A bound on `index` over all iterations of the loops inside `outside`, in symbols that are visible
  /// there, and in the counter `kept`. With `assumed`, strides of unknown sign are assumed to have the sign
  /// they are written with.
  std::optional<Index> bound(Index index, Side side, const Block &outside, Assumptions *assumed = nullptr,
                             const Node *kept = nullptr);

  /// Makes sure that `index` is not negative, by proof or by adding to `assumed`. False if the guard could
  /// not test it, or the test would always fail.
  bool require(const Index &index, Assumptions &assumed);
  /// The same for being small enough to compute in 64 bits.
  bool requireRepresentable(const Index &index, Assumptions &assumed);

  [[nodiscard]] llvm::ArrayRef<Index> facts() const { return known; }
  /// The range of a symbol, narrowed by the facts.
  [[nodiscard]] Interval rangeOf(Node *symbol) const;

private:
  [[nodiscard]] bool growsFromLeastValues(const Index &index) const;
  std::optional<bool> isRising(const Index &slope, Assumptions *assumed);
  std::optional<Index> limitOfRemainder(const Node *symbol, Assumptions &assumed);
  std::optional<Index> representableBound(const Index &index, Side side, const Block &outside,
                                          Assumptions *assumed);
  std::optional<Index> extremeOfMonotone(const Node *symbol, Side side, Assumptions *assumed);
  std::optional<Index> extremeOfQuotient(const Node *symbol, Side side, Assumptions *assumed);
  std::optional<Index> extremeOfChoice(const Node *symbol, Side side, Assumptions &assumed);
  std::optional<Index> extremeOfClamp(Node *symbol, Side side, Assumptions &assumed);
  std::optional<Index> extremeOf(Node *symbol, Side side, Assumptions *assumed);

  Graph &graph;
  const Block *top;
  Budget &budget;
  llvm::SmallVector<const Block *, 4> supposed;
  llvm::SmallVector<Index, 8> known;
  llvm::SmallDenseMap<Node *, Interval, 8> narrowed;
};

} // namespace gyre
