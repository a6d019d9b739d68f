#pragma once

#include "transform/widen/Widenable.h"

namespace gyre {

/// A loop's steps in two parts: those that find out whether any lane has work, and the work.
struct Gate {
  Node *condition;
  llvm::SmallVector<Group, 8> before{};
  llvm::SmallVector<Group, 8> behind{};
};

/// Nothing unless one condition covers all the loop's stores, with enough work to be worth a branch.
std::optional<Gate> findGate(const Widenable &subject, llvm::ArrayRef<Group> order, Graph &graph);

} // namespace gyre
