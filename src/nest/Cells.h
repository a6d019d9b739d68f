#pragma once

#include "nest/Analyses.h"
#include "nest/Nest.h"

namespace gyre {

/// Keeps in values the memory that the nest reads or writes at one fixed address: the bounds, pointers and
/// counters of a struct, or a running total. Each such cell is added to `nest.cells`, for the guard to show
/// that no other access touches it.
void promoteCells(Nest &nest, const Analyses &analyses);

} // namespace gyre
