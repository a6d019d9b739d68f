// The options that take the choice of plan away from the cost model.
#pragma once

#include "transform/Plan.h"

#include "llvm/Analysis/LoopInfo.h"

#include <optional>

namespace gyre {

struct ForcedPlan {
  /// Nothing for `none`: leave the loop alone.
  std::optional<Plan> plan;
  /// Whether the option named this loop's line.
  bool located = false;
};

/// What `-gyre-plan` says about the loop. A plan for its line wins over one for all loops.
std::optional<ForcedPlan> forcedPlanFor(const llvm::Loop &loop);

/// The seed given to `-gyre-random-plans`.
std::optional<uint64_t> randomPlanSeed();

} // namespace gyre
