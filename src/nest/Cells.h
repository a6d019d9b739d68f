#pragma once

#include "nest/Analyses.h"
#include "nest/Rewrite.h"

namespace gyre {

/// Keeps in values the memory that the nest reads or writes at one fixed address: the bounds, pointers and
/// counters of a struct, or a running total. Each such cell is added to `nest.cells`, for the guard to show
/// that no other access touches it.
void promoteCells(Nest &nest, const Analyses &analyses);

/// Takes the accesses of one cell, in program order, out of `loop`, which then carries its value from
/// `initial`. Stores must stand in the loop's own body. Gives the store that must follow the loop, if any;
/// `map` must then be applied to the nest.
Node *replaceCell(Block &loop, llvm::ArrayRef<Node *> accesses, Node *initial, Substitution &map);

} // namespace gyre
