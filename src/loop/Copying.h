// The two ways to copy a loop's body, from which every form of unrolling and peeling is built. Both take a
// loop in simplified and LCSSA form that `whyNotCopyable` accepts, leave it so, and keep the dominator tree,
// LoopInfo and the assumption cache current. The original keeps every edge, so no block becomes unreachable.
#pragma once

#include "loop/Exits.h"
#include "support/Refusal.h"

#include "llvm/Analysis/LoopAnalysisManager.h"

namespace gyre {

/// What forbids copying the loop's blocks or redirecting its exits, if anything does. Convergent calls are
/// the caller's concern.
std::optional<Refusal> whyNotCopyable(const llvm::Loop &loop);

/// Whether an exit test is known not to leave in copy number `copy`, counted from zero.
using StaysInCopy = llvm::function_ref<bool(const llvm::BasicBlock &exiting, unsigned copy)>;

/// Runs the first `count` iterations as straight-line copies before the loop. Returns the new blocks in an
/// order in which definitions precede uses.
llvm::SmallVector<llvm::BasicBlock *> peelIterations(llvm::Loop &loop, unsigned count, StaysInCopy stays,
                                                     llvm::LoopStandardAnalysisResults &analyses);

/// Makes each trip round the loop run `factor` iterations: new copies first, and the original body last.
void replicateBody(llvm::Loop &loop, unsigned factor, StaysInCopy stays,
                   llvm::LoopStandardAnalysisResults &analyses);

/// How to divide the iterations of a loop whose latch is an exit test. All three are available in the
/// preheader, and at least one of the two loops runs.
struct Split {
  /// How often the front loop runs, if it runs. Zero stands for 2^width.
  llvm::Value *frontTrips;
  llvm::Value *frontRuns;
  /// Whether any iterations remain for the original loop.
  llvm::Value *restRuns;
};

struct SplitLoop {
  llvm::Loop *front;
  /// The branches on `frontRuns` and `restRuns`; each takes its first edge if that loop runs.
  llvm::BranchInst *frontGuard;
  llvm::BranchInst *restGuard;
};

/// Puts a counted copy of the loop in front of it, from whose carried values the original resumes:
///
///     if (frontRuns) { do body while (++done != frontTrips);  if (!restRuns) goto exit; }
///     do body while (original test);
///     exit:
SplitLoop splitIterations(llvm::Loop &loop, const Split &split, llvm::LoopStandardAnalysisResults &analyses);

} // namespace gyre
