#pragma once

#include "support/Refusal.h"
#include "support/StageContext.h"
#include "unroll/UnrollHints.h"
#include "unroll/UnrollPlan.h"

namespace gyre {

/// The stage's steps, in the order they run.
enum class UnrollStep { Early, Full, Late };

struct UnrollSetting {
  UnrollStep step;
  const StageContext &context;
  /// -Os, -Oz, `cold`, or a profile in which the loop hardly runs: code must not grow unasked.
  bool favoursSize;
};

/// Chooses what to do with a loop in simplified and LCSSA form. It changes nothing.
OrRefusal<UnrollPlan> chooseUnrolling(llvm::Loop &loop, const UnrollHints &hints,
                                      const UnrollSetting &setting,
                                      llvm::LoopStandardAnalysisResults &analyses);

/// Whether the pipeline stage may have the loop instead of `plan`, which then only saves counting.
bool yieldsToPipelining(const OrRefusal<UnrollPlan> &plan, const UnrollHints &hints,
                        const UnrollSetting &setting);

} // namespace gyre
