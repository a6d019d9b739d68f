#include "vectorize/explain/Explain.h"

#include "nest/Liftable.h"
#include "nest/Print.h"
#include "support/Options.h"
#include "support/Places.h"
#include "support/Remarks.h"
#include "vectorize/explain/Advice.h"
#include "vectorize/explain/Bottleneck.h"
#include "vectorize/explain/PseudoCode.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gyre {
namespace {

cl::opt<bool> explainOption("gyre-explain", cl::cat(optionCategory()),
                            cl::desc("Add the remarks that 'gyre explain' reads"));

template <Record T> void report(const T &record, const Loop &loop, OptimizationRemarkEmitter &emitter) {
  LoopRemarks(explainPass, loop, emitter).analysis(T::remark, serialize(record));
}

std::string nameOf(const Function &function) {
  const DISubprogram *described = function.getSubprogram();
  return (described && !described->getName().empty() ? described->getName() : function.getName()).str();
}

std::vector<InlinedCall> callsAround(const DILocation *position) {
  std::vector<InlinedCall> calls;
  for (; position && position->getInlinedAt(); position = position->getInlinedAt()) {
    const DISubprogram &callee = *position->getScope()->getSubprogram();
    calls.push_back({placeOf(position->getInlinedAt()), callee.getName().split('<').first.str(),
                     callee.getDeclaration() && !callee.getName().starts_with("operator()")});
  }
  return calls;
}

bool runsInVectors(const Block &block) {
  return block.role == Block::Role::Widened || block.role == Block::Role::InLanes ||
         any_of(block.steps,
                [](const Node *step) { return step->kind == Kind::Nested && runsInVectors(*step->block); });
}

/// Whether the plan gives vectors to what `loop`, which is its root or inside that, does.
bool vectorizes(const Candidate &candidate, const Loop &loop) {
  const Nest &nest = candidate.transformed.nest;
  SmallVector<const Block *, 4> copies;
  forEachStep(*nest.top, [&](const Node *step) {
    if (step->kind == Kind::Nested && step->block->origin == &loop)
      copies.push_back(step->block);
  });
  if (copies.empty() || &loop == nest.source)
    copies = {nest.top};
  return any_of(copies, [](const Block *copy) { return runsInVectors(*copy); });
}

/// The greatest gain among the plans of the loop, or else of the loops inside it; 0 if there is none.
double bestGain(const Decision &decision) {
  if (decision.chosen)
    return decision.chosen->gain();
  double best = 0;
  for (const Decision &inner : decision.inner)
    best = std::max(best, bestGain(inner));
  return best;
}

void setCause(Verdict &verdict, const Refusal &refusal) {
  verdict.cause = refusal.cause;
  for (const Instruction *culprit : refusal.culprits) {
    if (!culprit || placeOf(culprit->getDebugLoc()).line == 0)
      continue;
    std::string what = isa<CallBase>(culprit) ? "the call" : "the operation";
    if (isa<LoadInst, StoreInst>(culprit))
      what = (isa<LoadInst>(culprit) ? "the load from " : "the store to ") + describeAccessed(*culprit);
    verdict.notes.push_back({placeOf(culprit->getDebugLoc()), what + " is here"});
  }
}

class Explainer {
public:
  Explainer(const Surroundings &surroundings, OptimizationRemarkEmitter &emitter)
      : surroundings(surroundings), emitter(emitter) {}

  /// `around` is the plan of an enclosing loop, which runs instead of this loop's own. Gives the greatest
  /// gain that any advice for the loop or those inside it promises.
  double visit(const Decision &decision, const Candidate *around);

private:
  void setLimit(Verdict &verdict, const Nest &nest) const;
  [[nodiscard]] Verdict ownVerdict(const Decision &decision, Subject *source) const;

  const Surroundings &surroundings;
  OptimizationRemarkEmitter &emitter;
};

void Explainer::setLimit(Verdict &verdict, const Nest &nest) const {
  const std::optional<Bottleneck> bottleneck = findBottleneck(nest, surroundings.machine);
  if (!bottleneck)
    return;
  verdict.limit = bottleneck->limit;
  if (bottleneck->chain && verdict.notes.empty() && verdict.outcome != outcomes::vectorized)
    verdict.notes.push_back(*bottleneck->chain);
}

Verdict verdictWithin(const Decision &decision, const Candidate &around) {
  const Place root = placeOf(around.transformed.nest.source->getStartLoc());
  Verdict verdict{.outcome = outcomes::vectorized,
                  .summary = formatv("by the plan for the loop on line {0}", root.line),
                  .partOf = root};
  if (!vectorizes(around, *decision.loop)) {
    verdict.outcome = around.plan.reshapings.empty() ? outcomes::scalar : outcomes::reshaped;
    setCause(verdict, decision.chosen ? refuse("that plan gains more than its own would") : decision.refusal);
  }
  return verdict;
}

/// `source` is null if the loop cannot be lifted.
Verdict Explainer::ownVerdict(const Decision &decision, Subject *source) const {
  Verdict verdict{.plan = "none", .before = source ? pseudoCode(source->nest, false) : ""};
  if (!decision.chosen) {
    verdict.outcome = bestGain(decision) > 0 ? outcomes::outer : outcomes::scalar;
    setCause(verdict, decision.refusal.cause.empty() ? refuse("it is marked as vectorized already")
                                                     : decision.refusal);
    if (source && decision.inner.empty())
      setLimit(verdict, source->nest);
    return verdict;
  }
  const Candidate &chosen = *decision.chosen;
  const Nest &nest = chosen.transformed.nest;
  Node *guard = chosen.guard.condition(*nest.graph);
  verdict.outcome = vectorizes(chosen, *decision.loop) ? outcomes::vectorized : outcomes::reshaped;
  verdict.summary = join(chosen.story, ", ");
  if (chosen.plan.onlyCopies())
    verdict.summary = chosen.keepsCells ? "kept values from memory in registers" : "copied it";
  verdict.gain = chosen.gain();
  verdict.plan = chosen.plan.text();
  verdict.guard = testsInWords(guard, nest);
  verdict.after = pseudoCode(nest, guard != nullptr);
  if (verdict.outcome != outcomes::vectorized) {
    const bool illegal = source && !source->lockstep(0, 2);
    setCause(verdict,
             illegal ? source->lockstep(0, 2).refusal() : refuse("vectors would gain less than this plan"));
  }
  setLimit(verdict, nest);
  return verdict;
}

double Explainer::visit(const Decision &decision, const Candidate *around) {
  Loop &loop = *decision.loop;
  const bool liftable = !whyNotLiftable(loop, surroundings.analyses);
  LoopCopyRecord record{.function = nameOf(*loop.getHeader()->getParent()),
                        .calls = callsAround(loop.getStartLoc())};
  if (around) {
    record.verdict = verdictWithin(decision, *around);
  } else {
    OrRefusal<std::unique_ptr<Subject>> source =
        liftable ? Subject::lift(loop, Trust::Arithmetic, surroundings.analyses, surroundings.machine)
                 : Refusal{};
    record.verdict = ownVerdict(decision, source ? source->get() : nullptr);
  }

  const Candidate *running = around || !decision.chosen ? around : &*decision.chosen;
  double promised = 0;
  for (const Decision &inner : decision.inner)
    promised = std::max(promised, visit(inner, running));
  if (liftable)
    record.verdict.advice = adviceFor(
        loop, std::max({1.0, promised, bestGain(decision), running ? running->gain() : 0}), surroundings);
  report(record, loop, emitter);
  return record.verdict.advice.empty() ? promised : record.verdict.advice.back().gain;
}

} // namespace

bool explanationsWanted() { return explainOption; }

PreservedAnalyses ListSourceLoops::run(Function &function, FunctionAnalysisManager &manager) {
  OptimizationRemarkEmitter emitter(&function);
  for (const Loop *loop : manager.getResult<LoopAnalysis>(function).getLoopsInPreorder())
    report(SourceLoopRecord{placeOf(loop->getLocRange().getEnd()), nameOf(function), !function.hasOptNone()},
           *loop, emitter);
  return PreservedAnalyses::all();
}

void explain(const Decision &decision, const Surroundings &surroundings, OptimizationRemarkEmitter &emitter) {
  Explainer(surroundings, emitter).visit(decision, nullptr);
}

} // namespace gyre
