#pragma once

#include "depend/Separation.h"
#include "nest/Graph.h"
#include "support/Refusal.h"

namespace gyre {

/// Everything that must be tested before a nest runs, gathered and merged into one condition.
class Guard {
public:
  void add(llvm::ArrayRef<Assumption> more);
  void add(Separation separation);
  void add(const Guard &other);

  [[nodiscard]] bool empty() const { return assumptions.empty() && separations.empty(); }
  [[nodiscard]] size_t overlapTests() const;
  /// Whether it may well fail on ordinary input: it needs two accesses to one array not to cross.
  [[nodiscard]] bool isDoubtful() const { return doubtful; }
  /// What is tested, in words.
  [[nodiscard]] std::string describe() const;
  /// Null if nothing needs testing. The value is never poison, and no test can overflow unnoticed.
  Node *condition(Graph &graph) const;

  /// The guard as assumptions, which a copy of the nest can keep.
  [[nodiscard]] Assumptions asAssumptions(Graph &graph) const;

private:
  Assumptions assumptions;
  bool doubtful = false;
  llvm::SmallVector<Separation, 2> separations;
};

/// What the nest itself rests on: its assumptions, and that nothing else touches its cells.
OrRefusal<Guard> guardFor(const Nest &nest, Aliasing &aliasing, Budget &budget);

} // namespace gyre
