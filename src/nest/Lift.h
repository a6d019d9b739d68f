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
OrRefusal<LiftedNest> lift(const llvm::Loop &loop, const Analyses &analyses, Graph &graph);

} // namespace gyre
