#include "vectorize/NestStage.h"

#include "emit/Emit.h"
#include "loop/DebugValues.h"
#include "loop/SizePreference.h"
#include "support/Remarks.h"
#include "vectorize/Decide.h"
#include "vectorize/Straightline.h"
#include "vectorize/explain/Explain.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gyre {
namespace {

std::string describe(const Candidate &candidate) {
  const std::string guard = candidate.guard.empty() ? "" : ", behind " + candidate.guard.describe();
  if (candidate.plan.onlyCopies())
    return "copied nest" +
           std::string(candidate.keepsCells ? ", keeping values from memory in registers" : "") + guard;
  return formatv("{0}{1}{2}; predicted gain {3:f1}x; plan {4}", join(candidate.story, ", "),
                 candidate.plan.onlyHoistsGuards() ? ", with one guard for the whole nest" : "", guard,
                 candidate.gain(), candidate.plan.text());
}

const char *nameOf(const Plan &plan) {
  if (!plan.widenings.empty() ||
      (!plan.reshapings.empty() && plan.reshapings.front().kind == Reshaping::Kind::Search))
    return "Vectorized";
  return plan.onlyCopies() ? "Copied" : "Reshaped";
}

/// Reports the decisions while LLVM's analyses are valid, and then carries them all out.
class Executor {
public:
  explicit Executor(OptimizationRemarkEmitter &emitter) : emitter(emitter) {}

  /// `covered` says that a plan for an enclosing loop runs instead of this one, where it can.
  void review(const Decision &decision, bool covered) {
    Loop &loop = *decision.loop;
    const LoopRemarks remarks("gyre-nest", loop, emitter);
    const Candidate *chosen =
        decision.chosen && remarks.admit(decision.chosen->plan.text()) ? &*decision.chosen : nullptr;
    if (chosen) {
      remarks.done(nameOf(chosen->plan),
                   describe(*chosen) + (covered ? " (runs where the enclosing loop's plan does not)" : ""));
      accepted.push_back(chosen);
      marks.try_emplace(&loop, LoopOutcome::Remainder);
      if (!chosen->transformed.keepsSource())
        return;
      if (decision.sourceIsCold)
        for (Loop *inner : loop.getLoopsInPreorder())
          marks[inner] = LoopOutcome::Fallback;
    } else if (!decision.chosen && !decision.refusal.cause.empty()) {
      reportRefusal(decision, remarks, covered);
    }
    for (const Decision &inner : decision.inner)
      review(inner, covered || chosen);
  }

  bool carryOut(Function &function, const Machine &machine) {
    noteWhetherToPack(function, accepted, machine);
    for (const Candidate *candidate : accepted) {
      forgetVariablesOf(*candidate->transformed.nest.source);
      emit(candidate->transformed.nest);
    }
    for (const auto &[loop, outcome] : marks)
      loop->setLoopID(loopIdAfter(loop->getLoopID(), outcome, function.getContext()));
    if (!accepted.empty())
      EliminateUnreachableBlocks(function);
    return !marks.empty();
  }

private:
  void reportRefusal(const Decision &decision, const LoopRemarks &remarks, bool covered) {
    const std::string text =
        (decision.loop->isInnermost() ? "loop not vectorized: " : "outer loop not vectorized: ") +
        decision.refusal.cause;
    if (covered || decision.hasPlanInside())
      remarks.analysis("NotVectorized", text);
    else
      remarks.missed("NotVectorized", text);
    if (decision.unmetRequest) {
      remarks.unmetRequest("FailedRequestedVectorization", text);
      marks[decision.loop] = LoopOutcome::Settled;
    }
  }

  OptimizationRemarkEmitter &emitter;
  SmallVector<const Candidate *, 8> accepted;
  MapVector<Loop *, LoopOutcome> marks;
};

} // namespace

bool runNestStage(Function &function, FunctionAnalysisManager &manager, const StageContext &context) {
  LoopInfo &loops = manager.getResult<LoopAnalysis>(function);
  if (loops.empty())
    return false;
  const Analyses analyses{loops,
                          manager.getResult<DominatorTreeAnalysis>(function),
                          manager.getResult<ScalarEvolutionAnalysis>(function),
                          manager.getResult<AAManager>(function),
                          manager.getResult<AssumptionAnalysis>(function),
                          manager.getResult<TargetLibraryAnalysis>(function)};
  const Machine machine(function, manager.getResult<TargetIRAnalysis>(function));
  const SizePreference growthOf(function, manager);

  const Surroundings surroundings{analyses, machine, context, growthOf};
  std::vector<Decision> decisions;
  for (Loop *loop : reverse(loops))
    decisions.push_back(decide(*loop, surroundings));
  auto &emitter = manager.getResult<OptimizationRemarkEmitterAnalysis>(function);
  if (explanationsWanted())
    for (const Decision &decision : decisions)
      explain(decision, surroundings, emitter);
  Executor executor(emitter);
  for (const Decision &decision : decisions)
    executor.review(decision, false);
  return executor.carryOut(function, machine);
}

} // namespace gyre
