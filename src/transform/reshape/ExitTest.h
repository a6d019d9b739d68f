#pragma once

#include "transform/reshape/Reshape.h"

namespace gyre {

/// What decides whether an iteration of the root stays, apart from its countable exits, and how far ahead of
/// the source a search may ask that.
class ExitTest {
public:
  static OrRefusal<ExitTest> of(const Workbench &bench, unsigned lanes);

  [[nodiscard]] bool writes() const;

  /// What holds while no countable exit is taken.
  llvm::SmallVector<Literal, 2> countable;
  llvm::SmallVector<Node *, 2> loads;
  Node *stays = nullptr;
  /// The times that one iteration makes the test. A search counts tests, not iterations.
  int64_t copies = 1;
  /// The tests that a search may make.
  Node *limit = nullptr;
  /// The loads that may run past the end of their object, and the size of a page for them.
  llvm::SmallVector<Node *, 2> readingAhead;
  unsigned page = 0;

private:
  struct Single {
    llvm::SmallVector<Node *, 2> loads;
    Node *stays = nullptr;
  };

  ExitTest(const Workbench &bench, unsigned lanes);

  std::optional<Refusal> find();
  bool repeatsTest(int64_t times, Single &single) const;
  void rollUpTest();
  [[nodiscard]] bool liesInsideItsObject(const Access &access) const;
  std::optional<Refusal> checkReadAhead(Node &load);
  std::optional<Refusal> limitByStores(Node &load);

  const Workbench &bench;
  const Block &loop;
  Graph &graph;
  unsigned lanes;
};

/// Replaces the conditions by their truth values.
Substitution assuming(llvm::ArrayRef<Literal> literals, Graph &graph);

} // namespace gyre
