#pragma once

#include "nest/Nest.h"

namespace gyre {

/// Folds carries that never change or that repeat another, and folds the phis of a zero-trip test into the
/// results of the loop it skips. True if anything changed.
bool foldCarries(Nest &nest);

/// Removes the carries, loads, calls and counted loops whose values nothing uses.
void prune(Nest &nest);

} // namespace gyre
