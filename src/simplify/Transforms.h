// The transforms of the simplify stage.
#pragma once

#include "loop/LoopEdit.h"

namespace gyre {

/// Turns floating-point counters whose every value is an exact integer into integers.
void convertFloatCounters(LoopEdit &edit);

/// Copies one element at a time where a small local array is shifted, so that it can move to registers.
void splitShifts(LoopEdit &edit);

/// Where every branch makes the same increment, makes it once where the branches join.
void joinIncrements(LoopEdit &edit);

/// Replaces narrow induction variables that are extended with wide ones. True if it did.
bool widenInductions(LoopEdit &edit);

/// Merges induction variables that always hold the same value, up to truncation.
void mergeInductions(LoopEdit &edit);

/// Replaces values that leave the loop with closed forms.
void replaceExitValues(LoopEdit &edit);

/// Decides exit tests, or makes them invariant, from the counts of the loop's exits.
void simplifyExitTests(LoopEdit &edit);

/// Rewrites the latch's `i < n`, or several such tests together, as `i != n`, where the limit is cheap.
void makeLatchTestEquality(LoopEdit &edit);

/// Whether running the loop does nothing but compute values, and ends.
bool hasNoEffects(const LoopEdit &edit);

} // namespace gyre
