#include "vectorize/Decide.h"

#include "nest/Liftable.h"
#include "nest/Print.h"
#include "plan/RandomPlans.h"
#include "plan/Shapes.h"
#include "plan/Traits.h"
#include "support/Options.h"
#include "support/Remarks.h"
#include "vectorize/ForcedPlans.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace gyre {
namespace {

cl::opt<bool> printNests("gyre-print-nests", cl::cat(optionCategory()),
                         cl::desc("Print each nest as lifted, with its dependences, and as transformed"));

/// A plan must beat the source by this factor, since the estimate is rough and code has a price.
constexpr double leastGain = 1.15;
constexpr double leastGainOfReshaping = 1.4;
/// With this many stores, the source will gain from LLVM's SLP vectoriser, which the estimate leaves out.
constexpr int storesThatSlpPacks = 4;
constexpr double leastGainOverSlp = 1.8;
/// Where size comes first, vectors may add this many instructions.
constexpr double mostGrowthWhenBarred = 32;
/// A single loop that gains this much as it is, is not reshaped.
constexpr double gainThatSuffices = 3;
/// A plan for an outer loop must beat its inner loops' own plans by this factor.
constexpr double leastGainOverInner = 1.2;
/// Hoisting guards copies a nest, so they must take this share of its time.
constexpr double guardShareWorthHoisting = 0.04;
/// A scalar copy that keeps cells in registers must gain this much, and have registers for them.
constexpr double leastGainOfCopy = 1.25;
constexpr size_t mostCellsInRegisters = 6;
/// Only loops with at most this many levels inside them are planned unasked.
constexpr unsigned tallestNest = 3;

/// A loop around more innermost loops than this is a driver, with no plan of its own.
constexpr int widestNest = 6;

constexpr const char *innerLoopsDoAsWell = "its inner loops do as well by themselves";

double leastGainOf(const Plan &plan, const Block &root) {
  if (!plan.reshapings.empty() || !root.isInnermost())
    return leastGainOfReshaping;
  const auto stores =
      count_if(root.steps, [](const Node *step) { return step->kind == Kind::Store && !step->mask; });
  return stores < storesThatSlpPacks ? leastGain : leastGainOverSlp;
}

/// Visits the outermost decisions below `decision` that have a plan.
void forEachInnerPlan(Decision &decision, function_ref<void(Decision &)> visit) {
  for (Decision &inner : decision.inner)
    inner.chosen ? visit(inner) : forEachInnerPlan(inner, visit);
}

/// Leaves each widening of a plan that seldom runs with one vector in a single step.
void shrink(Decision &decision) {
  Plan plan = decision.chosen->plan;
  for (Widening &widening : plan.widenings)
    widening.steps = {{widening.steps.front().lanes, 1, widening.steps.back().masked}};
  if (plan.text() != decision.chosen->plan.text())
    if (OrRefusal<Candidate> smaller = decision.subject->attempt(plan)) {
      decision.subject->spareShortRuns(*smaller);
      decision.chosen = *smaller;
    }
  decision.chosen->transformed.nest.runsSeldom = true;
}

class Decider {
public:
  Decider(Decision &decision, const Surroundings &surroundings)
      : decision(decision), loop(*decision.loop), surroundings(surroundings), hints(loop),
        growth(surroundings.growthOf(loop)) {}

  void run();

private:
  using Method = function_ref<OrRefusal<Candidate>(Subject &)>;

  /// What the inner loops' own plans come to, for one entry to this loop.
  struct InnerPlans {
    Plan together;
    double saved = 0;
    double inGuards = 0;
    bool hoistable = true;
  };

  [[nodiscard]] bool growthIsBarred() const { return !hints.forced && growth == Growth::Barred; }
  [[nodiscard]] std::optional<Refusal> whyNotAutomatic() const;
  void choose(Method method);
  InnerPlans innerPlans(Subject &subject);
  OrRefusal<Candidate> byCost(Subject &subject);
  OrRefusal<Candidate> copiedOrHoisted(Subject &subject, const InnerPlans &inner,
                                       const Refusal &otherwise) const;
  OrRefusal<Candidate> ifGainful(OrRefusal<Candidate> candidate, Subject &subject,
                                 const InnerPlans &inner) const;
  OrRefusal<Candidate> atRandom(Subject &subject, uint64_t seed) const;
  void economizeInside();
  void print(Subject &subject, const OrRefusal<Candidate> &candidate) const;

  Decision &decision;
  Loop &loop;
  const Surroundings &surroundings;
  VectorHints hints;
  Growth growth;
};

void Decider::print(Subject &subject, const OrRefusal<Candidate> &candidate) const {
  errs() << "nest in " << loop.getHeader()->getParent()->getName() << " at "
         << describePosition(loop.getStartLoc()) << "\n";
  Printer(errs()).print(subject.nest);
  errs() << "dependences\n";
  printDependences(subject.nest, errs());
  if (!candidate) {
    errs() << "no plan: " << candidate.refusal().cause << "\n";
    return;
  }
  errs() << formatv("{0}: {1:f1} cycles, from {2:f1}\n", candidate->plan.text(), candidate->cost.cycles,
                    candidate->sourceCycles);
  Printer(errs()).print(candidate->transformed.nest);
}

// Keeping cells in values can itself be what no guard allows, or is likely to, so a nest that does so gets a
// second try.
void Decider::choose(Method method) {
  if (const std::optional<Refusal> refusal = whyNotLiftable(loop, surroundings.analyses)) {
    decision.refusal = *refusal;
    return;
  }
  const Trust most = hasChecks(loop) ? Trust::Checks : Trust::Cells;
  for (const Trust trust : {growthIsBarred() ? Trust::Nothing : most, Trust::Arithmetic}) {
    OrRefusal<std::unique_ptr<Subject>> subject =
        Subject::lift(loop, trust, surroundings.analyses, surroundings.machine);
    OrRefusal<Candidate> candidate = subject ? method(**subject) : subject.refusal();
    if (subject && printNests)
      print(**subject, candidate);
    const bool isLast = trust == Trust::Nothing || (subject && !(*subject)->restsOnDoubt());
    if (candidate && (!decision.chosen || candidate->gain() > decision.chosen->gain())) {
      decision.chosen = *candidate;
      decision.subject = std::move(*subject);
    } else if (!candidate && decision.refusal.cause.empty()) {
      decision.refusal = candidate.refusal();
    }
    if (isLast)
      return;
  }
}

Decider::InnerPlans Decider::innerPlans(Subject &subject) {
  InnerPlans plans;
  forEachInnerPlan(decision, [&](const Decision &inner) {
    const auto *position =
        find_if(subject.loops, [&](const Block *block) { return block->origin == inner.loop; });
    // A loop that does nothing, or runs once, is not among the nest's.
    if (position == subject.loops.end())
      return;
    const Candidate &own = *inner.chosen;
    const double share =
        (subject.cyclesWithout(nullptr) - subject.cyclesWithout(*position)) / own.sourceCycles;
    plans.saved += share * (own.sourceCycles - own.cost.cycles);
    plans.hoistable &= own.plan.reshapings.empty() && !own.plan.widenings.empty();
    plans.inGuards += own.guard.empty() ? 0 : share * own.cost.entry;
    for (Widening widening : own.plan.widenings) {
      widening.loop += position - subject.loops.begin();
      plans.together.widenings.push_back(widening);
    }
  });
  return plans;
}

/// `candidate`, unless the source or the inner loops' own plans do about as well.
OrRefusal<Candidate> Decider::ifGainful(OrRefusal<Candidate> candidate, Subject &subject,
                                        const InnerPlans &inner) const {
  if (!candidate || (ignoreCost() && inner.saved == 0))
    return candidate;
  if (candidate->gain() < leastGainOf(candidate->plan, *subject.nest.root)) {
    const bool serial = subject.widenable(0) && subject.widenable(0)->isPartlySerial();
    return refuse(formatv("{0}vectors would run at {1:f2} times its speed",
                          serial ? "it carries a value that must be computed in order, so " : "",
                          candidate->gain()));
  }
  const bool outgrows =
      growthIsBarred() &&
      candidate->cost.instructions >
          mostGrowthWhenBarred + estimateSourceCost(subject.nest, subject.machine).instructions;
  if (outgrows || (growth != Growth::Free && !candidate->earnsItsCode(subject.machine)))
    return refuse(formatv("a gain of {0:f1} times is not worth {1:f0} more instructions", candidate->gain(),
                          candidate->cost.instructions));
  if (!loop.isInnermost() &&
      candidate->cost.cycles * leastGainOverInner > candidate->sourceCycles - inner.saved)
    return refuse(innerLoopsDoAsWell);
  return candidate;
}

OrRefusal<Candidate> Decider::byCost(Subject &subject) {
  const InnerPlans inner = innerPlans(subject);
  const Limits limits{hints, growthIsBarred(), growth == Growth::Free,
                      !hints.keepRolled && !surroundings.context.interleaveOnlyWhenForced};
  // One long loop is never worse than its rows, and they may well be short.
  if (!loop.isInnermost() && !limits.noGrowth && !hints.isExplicit())
    if (OrRefusal<Candidate> flat = searchCollapsed(subject, limits);
        flat && flat->gain() >= leastGain && (limits.isHot || flat->earnsItsCode(subject.machine)))
      return flat;
  const bool innerSuffices = !hints.isExplicit() &&
                             inner.saved > subject.sourceCycles() * (1 - (1 / gainThatSuffices)) &&
                             Traits(*subject.nest.root, *subject.nest.graph).contiguous == 0;
  OrRefusal<Candidate> widened =
      innerSuffices ? refuse(innerLoopsDoAsWell) : searchWidths(subject, 0, limits);
  if (widened && (hints.forced || hints.lanes))
    return widened;
  widened = ifGainful(widened, subject, inner);
  if (!limits.noGrowth && (!widened || !loop.isInnermost() || widened->gain() < gainThatSuffices)) {
    OrRefusal<Candidate> reshaped = ifGainful(searchShapes(subject, limits), subject, inner);
    if (reshaped ? !widened || reshaped->cost.cycles * leastGainOverInner < widened->cost.cycles
                 : !subject.nest.root->count && !reshaped.refusal().cause.empty())
      widened = reshaped;
  }
  return widened || hints.forced ? widened : copiedOrHoisted(subject, inner, widened.refusal());
}

/// What is left to gain without vectors of its own: cells in registers, or one guard for its inner loops.
OrRefusal<Candidate> Decider::copiedOrHoisted(Subject &subject, const InnerPlans &inner,
                                              const Refusal &otherwise) const {
  if (loop.isInnermost() && !subject.nest.cells.empty() && subject.nest.cells.size() <= mostCellsInRegisters)
    if (OrRefusal<Candidate> copy = subject.attempt({});
        copy && (ignoreCost() || copy->gain() >= leastGainOfCopy))
      return copy;
  if (inner.inGuards == 0 || !inner.hoistable)
    return otherwise;
  if (!ignoreCost() && inner.inGuards < guardShareWorthHoisting * (subject.sourceCycles() - inner.saved))
    return otherwise;
  OrRefusal<Candidate> hoisted = subject.attempt(inner.together);
  return hoisted ? hoisted : otherwise;
}

OrRefusal<Candidate> Decider::atRandom(Subject &subject, uint64_t seed) const {
  constexpr unsigned draws = 4;
  std::mt19937_64 random(seed ^ xxh3_64bits(loop.getHeader()->getParent()->getName()) ^
                         (uint64_t{subject.nest.graph->size()} << 32));
  OrRefusal<Candidate> candidate = refuse("no plan was drawn");
  for (unsigned draw = 0; draw < draws && !candidate; ++draw)
    candidate = attemptRandomPlan(subject, random);
  return candidate;
}

std::optional<Refusal> Decider::whyNotAutomatic() const {
  if (hints.forced)
    return std::nullopt;
  if (surroundings.context.vectorizeOnlyWhenForced)
    return refuse("vectorization is off at this optimization level, or by -fno-vectorize");
  if (surroundings.machine.vectorBits() == 0)
    return refuse("the function may not use vector registers");
  if (heightOf(loop) > tallestNest)
    return refuse("it has more than " + Twine(tallestNest) + " levels of loops inside it");
  if (count_if(loop.getLoopsInPreorder(), [](const Loop *inner) { return inner->isInnermost(); }) >
      widestNest)
    return refuse("it holds more than " + Twine(widestNest) + " innermost loops");
  return std::nullopt;
}

void Decider::run() {
  if (hints.done)
    return;
  const SmallVector<Loop *, 4> nested = loop.getLoopsInPreorder();
  if (const std::optional<ForcedPlan> forced = forcedPlanFor(loop)) {
    if (forced->plan)
      choose([&](Subject &subject) { return subject.attempt(*forced->plan); });
    else
      decision.refusal = refuse("-gyre-plan says to leave it alone");
    decision.unmetRequest = forced->plan && forced->located && !decision.chosen;
    return;
  }
  if (hints.forbidden)
    decision.refusal = refuse("a pragma says not to");
  else if (!hints.forced && any_of(drop_begin(nested), [](const Loop *inner) {
             return VectorHints(*inner).isExplicit() || forcedPlanFor(*inner);
           }))
    decision.refusal = refuse("a pragma or option decides about a loop inside it");
  else if (const std::optional<Refusal> refusal = whyNotAutomatic())
    decision.refusal = *refusal;
  else if (const std::optional<uint64_t> seed = randomPlanSeed())
    choose([&](Subject &subject) { return atRandom(subject, *seed); });
  else
    choose([this](Subject &subject) {
      OrRefusal<Candidate> candidate = byCost(subject);
      if (candidate && !ignoreCost() && !hints.isExplicit() && !growthIsBarred())
        subject.spareShortRuns(*candidate);
      return candidate;
    });
  decision.unmetRequest = hints.forced && !decision.chosen;

  if (decision.chosen)
    economizeInside();
}

// Behind a failed guard, each widened loop tests for itself; the levels between need no copies. A collapsed
// nest's guard is the one that its rows would have had.
void Decider::economizeInside() {
  const Candidate &chosen = *decision.chosen;
  const bool runsSeldom = !chosen.guard.isDoubtful() && !randomPlanSeed() && !hints.isExplicit();
  decision.sourceIsCold = runsSeldom && chosen.transformed.resumedShare == 0;
  if (chosen.plan.count(Reshaping::Kind::Collapse) > 0)
    decision.inner.clear();
  forEachInnerPlan(decision, [&](Decision &inner) {
    if (inner.chosen->plan.onlyHoistsGuards() || (runsSeldom && inner.hasPlanInside()))
      inner.chosen.reset();
  });
  if (runsSeldom)
    forEachInnerPlan(decision, shrink);
}

} // namespace

Decision decide(Loop &loop, const Surroundings &surroundings) {
  Decision decision{.loop = &loop};
  for (Loop *inner : loop)
    decision.inner.push_back(decide(*inner, surroundings));
  Decider(decision, surroundings).run();
  return decision;
}

} // namespace gyre
