#include "unroll/UnrollStage.h"

#include "loop/LoopEdit.h"
#include "loop/SizePreference.h"
#include "loop/Verify.h"
#include "support/Options.h"
#include "support/Remarks.h"
#include "unroll/Choice.h"
#include "unroll/Handover.h"

#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"

using namespace llvm;

namespace gyre {
namespace {

cl::opt<bool>
    forgetEverything("gyre-unroll-forget-scev", cl::cat(optionCategory()),
                     cl::desc("After unrolling, discard what is known of all loops, not only the nest"));

LoopChange handOver(const Handover &handover, Loop &loop, LoopStandardAnalysisResults &analyses,
                    const LoopRemarks &remarks) {
  if (!handover.changesLoop()) {
    remarks.missed("NotUnrolled", "not unrolled: it is left to the pipeline stage");
    return LoopChange::None;
  }
  if (!remarks.admit(handover.describe()))
    return LoopChange::None;
  remarks.done("PreparedForPipelining", handover.describe());
  applyHandover(handover, loop, analyses, remarks);
  verifyLoopAnalyses(*loop.getHeader()->getParent(), analyses.DT, analyses.LI);
  return LoopChange::Changed;
}

LoopChange unroll(Loop &loop, const UnrollSetting &setting, LoopStandardAnalysisResults &analyses,
                  OptimizationRemarkEmitter &emitter) {
  const UnrollHints hints(loop);
  const bool isLast = setting.step == UnrollStep::Late;
  if (hints.disabled || (setting.context.unrollOnlyWhenForced && !hints.requested) ||
      (hints.reservedForOthers && !(isLast && hints.requested)))
    return LoopChange::None;

  const LoopRemarks remarks("gyre-unroll", loop, emitter);
  const OrRefusal<UnrollPlan> plan = chooseUnrolling(loop, hints, setting, analyses);
  if (yieldsToPipelining(plan, hints, setting))
    if (const std::optional<Handover> handover = planHandover(loop, analyses))
      return handOver(*handover, loop, analyses, remarks);
  if (!plan) {
    if (isLast && hints.requested) {
      remarks.unmetRequest("FailedRequestedUnrolling", "loop not unrolled: " + plan.refusal().cause);
      markRefused(loop);
    } else if (isLast && !hints.noRemainder) {
      remarks.missed("NotUnrolled", "not unrolled: " + plan.refusal().cause);
    }
    return LoopChange::None;
  }

  const std::string description = plan->describe();
  if (!remarks.admit(description))
    return LoopChange::None;
  remarks.done(plan->name(), description);
  const Function &function = *loop.getHeader()->getParent();
  applyPlan(*plan, loop, analyses, remarks);
  if (forgetEverything)
    analyses.SE.forgetAllLoops();
  verifyLoopAnalyses(function, analyses.DT, analyses.LI);
  return plan->removesLoop() ? LoopChange::Removed : LoopChange::Changed;
}

bool unrollFunction(Function &function, FunctionAnalysisManager &manager, const StageContext &context,
                    UnrollStep step) {
  LoopStandardAnalysisResults analyses = loopAnalysesOf(function, manager);
  auto &emitter = manager.getResult<OptimizationRemarkEmitterAnalysis>(function);
  const SizePreference growthOf(function, manager);

  // Frequencies go stale with the first change, so read them all now. Inner loops come first, and
  // unrolling one removes no other.
  SmallVector<std::pair<Loop *, bool>> work;
  for (Loop *loop : analyses.LI.getLoopsInReverseSiblingPreorder())
    work.emplace_back(loop, growthOf(*loop) == Growth::Barred);
  bool changed = false;
  for (const auto &[loop, small] : reverse(work))
    changed |= unroll(*loop, {.step = step, .context = context, .favoursSize = small}, analyses, emitter) !=
               LoopChange::None;
  return changed;
}

} // namespace

LoopChange unrollEarly(Loop &loop, LoopStandardAnalysisResults &analyses, const StageContext &context) {
  const Function *function = loop.getHeader()->getParent();
  OptimizationRemarkEmitter emitter(function);
  return unroll(loop, {.step = UnrollStep::Early, .context = context, .favoursSize = favoursSize(*function)},
                analyses, emitter);
}

bool unrollFully(Function &function, FunctionAnalysisManager &manager, const StageContext &context) {
  return unrollFunction(function, manager, context, UnrollStep::Full);
}

bool unrollLate(Function &function, FunctionAnalysisManager &manager, const StageContext &context) {
  return unrollFunction(function, manager, context, UnrollStep::Late);
}

} // namespace gyre
