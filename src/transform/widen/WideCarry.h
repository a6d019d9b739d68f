#pragma once

#include "recurrence/Recurrence.h"

#include <memory>

namespace gyre {

class Widener;

/// How one recurrence runs in a wide loop. It is made before the loop's steps and finished after them.
class WideCarry {
public:
  /// The scalar values of the recurrence's carries.
  using State = llvm::SmallVector<Node *, 1>;

  WideCarry(Widener &widener, const Recurrence &recurrence, State start);
  WideCarry(const WideCarry &) = delete;
  WideCarry &operator=(const WideCarry &) = delete;
  virtual ~WideCarry() = default;

  /// The vector for a carried value or a node of the chain; null to widen the node like any other.
  virtual Node *vector(Node * /*node*/, unsigned /*part*/) { return nullptr; }
  /// The condition, if the recurrence counts the iterations in which one holds; and then its value before a
  /// part.
  [[nodiscard]] virtual Node *countedCondition() const { return nullptr; }
  virtual Node *countBefore(unsigned /*part*/) { return nullptr; }
  /// Completes the wide loop's carries, and gives the state after it.
  virtual State finish() = 0;

  const Recurrence &recurrence;

protected:
  Widener &widener;
  Graph &graph;
  State start;
};

using WideCarryMaker = std::unique_ptr<WideCarry>(Widener &, const Recurrence &, WideCarry::State);
WideCarryMaker widenReduction, widenScan, widenWeightedScan, widenLinear; // Totals.cpp, Progressions.cpp
WideCarryMaker widenSelection, widenExtremum;                             // Choices.cpp
WideCarryMaker widenDelay, widenFloatInduction, widenSerial;              // Sequences.cpp

} // namespace gyre
