#pragma once

#include "nest/Analyses.h"
#include "nest/Graph.h"
#include "support/Refusal.h"

namespace gyre {

/// A nest as LLVM wrote it: every phi is a carry, no loop has a count, and nothing is assumed.
struct LiftedNest {
  Nest nest;
  /// Conditions that hold on entry.
  llvm::SmallVector<Node *, 4> known;
};

/// `loop` must be in LCSSA form and pass `whyNotLiftable`. The function is not changed.
OrRefusal<LiftedNest> lift(const llvm::Loop &loop, bool trustChecks, const Analyses &analyses, Graph &graph);

/// Whether the loop has inner loops, and exits to code that never returns. With `trustChecks` those become
/// checks.
bool hasChecks(const llvm::Loop &loop);

} // namespace gyre
