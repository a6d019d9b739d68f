// Rewrites of loads and stores that undo what earlier passes did to branches.
#pragma once

#include "nest/Analyses.h"
#include "nest/Nest.h"
#include "support/Budget.h"

namespace gyre {

/// Turns an access through `c ? p : q` into one access through each pointer, under opposite masks.
void splitChosenPointers(Nest &nest);

/// In a loop without stores, turns a carried copy of the previous iteration's load back into a load.
void reloadCarriedLoads(Nest &nest, const Analyses &analyses);

/// In a loop without stores, carries `a[best]` beside `best`, if `best` only ever takes the index of an
/// element that the same iteration loads.
void carryChosenElements(Nest &nest, Budget &budget);

/// Joins stores to one address on different branches, drops the masks of loads that cannot fault, and
/// forwards masked stores to the loads after them.
void simplifyMaskedAccesses(Nest &nest, const Analyses &analyses);

} // namespace gyre
