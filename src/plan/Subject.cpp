#include "plan/Subject.h"

#include "nest/Verify.h"
#include "plan/Story.h"
#include "support/Options.h"
#include "support/Remarks.h"
#include "transform/reshape/Reshape.h"
#include "transform/widen/Lanes.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;

namespace gyre {
namespace {

cl::opt<bool> printCandidates("gyre-print-candidates", cl::cat(optionCategory()),
                              cl::desc("Print each plan that is tried, with its predicted gain"));

/// Proofs, dependence tests and pairs of accesses, for all the plans tried on one nest.
constexpr int64_t stepsPerNest = 6000;
/// Nodes, for all the plans tried on one nest.
constexpr unsigned nodesPerNest = 60000;

/// Sizes are rarely known, so blocking for the cache is taken to save a fixed share of the time.
constexpr double shareLeftByBlocking = 0.7;

void verifyIfAsked(const Nest &nest) {
  if (verifyEachStep())
    verify(nest);
}

} // namespace

unsigned heightOf(const Loop &loop) {
  unsigned height = 0;
  for (const Loop *inner : loop)
    height = std::max(height, heightOf(*inner) + 1);
  return height;
}

bool Candidate::earnsItsCode(const Machine &machine) const {
  // On a microcontroller a scalar loop would be unrolled instead, to no smaller a size.
  if (machine.core.worthOfSize > 0 && transformed.nest.source->isInnermost())
    return true;
  // A single loop may add this much for each time that its speed is added, and twice that for each level of
  // loops inside.
  constexpr double instructionsPerGain = 170;
  constexpr double worthlessGain = 1.1;
  constexpr double smallPlan = 65;
  const double worth =
      instructionsPerGain * (gain() - worthlessGain) * std::exp2(heightOf(*transformed.nest.source));
  return cost.instructions <= std::max(smallPlan, worth);
}

struct Subject::Family {
  Family(const Analyses &analyses, const Machine &machine, const Function &function)
      : machine(machine), graph(std::make_shared<Graph>(function.getContext(), function.getDataLayout())),
        aliasing(analyses.aliases) {}

  const Machine &machine;
  std::shared_ptr<Graph> graph;
  Aliasing aliasing;
  Budget budget{stepsPerNest};
  const Nest *source = nullptr;
  std::optional<double> sourceCycles;
  double expectedWork = 0;
};

Subject::Subject(std::shared_ptr<Family> family, Nest nest, Guard guard)
    : nest(std::move(nest)), loops(loopsIn(*this->nest.root)), machine(family->machine),
      family(std::move(family)), ownGuard(std::move(guard)) {}

OrRefusal<std::unique_ptr<Subject>> Subject::lift(const Loop &loop, Trust trust, const Analyses &analyses,
                                                  const Machine &machine) {
  auto family = std::make_shared<Family>(analyses, machine, *loop.getHeader()->getParent());
  OrRefusal<LiftedNest> lifted = gyre::lift(loop, trust == Trust::Checks, analyses, *family->graph);
  if (!lifted)
    return lifted.refusal();
  verifyIfAsked(lifted->nest);
  OrRefusal<Nest> simplified = simplify(*lifted, trust, analyses, family->budget);
  if (!simplified)
    return simplified.refusal();
  Nest &nest = *simplified;
  verifyIfAsked(nest);
  OrRefusal<Guard> guard = guardFor(nest, family->aliasing, family->budget);
  if (!guard)
    return guard.refusal();
  estimateTrips(nest, analyses.evolution);
  family->expectedWork = estimateWork(nest);
  auto subject = std::make_unique<Subject>(family, nest, *guard);
  family->source = &subject->nest;
  return subject;
}

OrRefusal<Subject *> Subject::reshaped(const Reshaping &reshaping) {
  auto known = offspring.find(reshaping.text());
  if (known == offspring.end()) {
    const OrRefusal<Nest> made =
        reshape({nest, ownGuard, family->aliasing, machine, family->budget}, reshaping);
    OrRefusal<std::unique_ptr<Subject>> child = made ? Refusal{} : made.refusal();
    if (made) {
      verifyIfAsked(*made);
      Guard guard;
      // The tests that reshaping an outer loop needs are of rows, and mostly pass.
      Assumptions assumed = made->assumptions;
      for (Assumption &assumption : assumed)
        assumption.doubtful &= ownGuard.isDoubtful() || loops[reshaping.loop]->isInnermost();
      guard.add(assumed);
      child = std::make_unique<Subject>(family, *made, guard);
      (*child)->history = history;
      (*child)->history.push_back(reshaping);
      (*child)->story = story;
      if (const std::string words = inWords(reshaping, *loops[reshaping.loop]); !is_contained(story, words))
        (*child)->story.push_back(words);
    }
    if (!made && printCandidates)
      errs() << describePosition(nest.source->getStartLoc()) << ": "
             << (history.empty() ? "" : Plan{history}.text() + "+") << reshaping.text() << ": "
             << made.refusal().cause << "\n";
    known = offspring.emplace(reshaping.text(), std::move(child)).first;
  }
  if (!known->second)
    return known->second.refusal();
  return known->second->get();
}

const OrRefusal<Widenable> &Subject::widenable(unsigned loop) {
  auto known = widenables.find(loop);
  if (known == widenables.end())
    known = widenables
                .emplace(loop, loop < loops.size()
                                   ? Widenable::analyse(nest, *loops[loop], family->aliasing, family->budget)
                                   : refuse("the nest has no loop number " + Twine(loop)))
                .first;
  return known->second;
}

const OrRefusal<Lockstep> &Subject::lockstep(unsigned loop, unsigned iterations) {
  auto known = locksteps.find({loop, iterations});
  if (known == locksteps.end()) {
    const OrRefusal<Widenable> &subject = widenable(loop);
    known = locksteps
                .emplace(std::pair(loop, iterations),
                         subject ? subject->lockstep(iterations, family->budget) : subject.refusal())
                .first;
  }
  return known->second;
}

// RISC-V allows vectors of 8 KB. Arrays that close together are common and such machines are not, so where
// the distance matters the guard also tests for a usual length.
const OrRefusal<Lockstep> &Subject::lockstepFor(unsigned loop, ElementCount lanes, Guard &guard) {
  constexpr unsigned usualScale = 16;
  const OrRefusal<Lockstep> &always = lockstep(loop, machine.mostLanes(lanes));
  const unsigned usual = usualScale * lanes.getKnownMinValue();
  if (machine.mostLanes(lanes) <= usual || (always && always->guard.overlapTests() == 0))
    return always;
  guard.add({Assumption::nonNegative(usual - Lanes(*family->graph, lanes).size())});
  return lockstep(loop, usual);
}

// Short runs gain less for each iteration than long ones, and those of a nest far less.
void Subject::spareShortRuns(Candidate &candidate) const {
  constexpr double marginOfLoop = 1.5;
  constexpr double marginOfNest = 5;
  constexpr double leastWorthTesting = 6;
  constexpr double fewestWhenRepeated = 8;
  constexpr double fewestToCross = 48;
  constexpr double mostWork = 1000;

  // Lanes that wait for each other lose to a few source iterations, which overlap.
  const bool diverges = any_of(loops, [](const Block *loop) { return !loop->count; });
  if (!candidate.transformed.nest.work || (!candidate.transformed.keepsSource() && !diverges) ||
      candidate.gain() <= 1)
    return;
  const double savedByEach = (candidate.sourceCycles - candidate.cost.cycles) / family->expectedWork;
  double least =
      candidate.cost.once / savedByEach * (nest.source->isInnermost() ? marginOfLoop : marginOfNest);
  // A few elements, entered again and again, mostly overlap the last few, and a vector would wait for those.
  if (!nest.source->isOutermost() && !nest.root->count->asConstant() &&
      any_of(nest.root->steps, [](const Node *step) { return step->kind == Kind::Store; }))
    least = std::max(least, fewestWhenRepeated);
  // The second half loads what the first has only just stored, at another alignment.
  if (nest.source->isOutermost() && candidate.plan.count(Reshaping::Kind::Crossing) > 0)
    least = std::max(least, fewestToCross);
  if (diverges)
    least = std::max(least, leastWorthTesting);
  if (least >= leastWorthTesting && least < family->expectedWork / 2)
    requireWork(candidate.transformed.nest, static_cast<int64_t>(std::min(least, mostWork)));
  verifyIfAsked(candidate.transformed.nest);
}

Budget &Subject::budget() { return family->budget; }

double Subject::sourceCycles() {
  if (!family->sourceCycles)
    family->sourceCycles = estimateSourceCost(*family->source, machine).cycles;
  return *family->sourceCycles;
}

double Subject::cyclesWithout(const Block *loop) {
  const auto [known, isNew] = estimates.try_emplace(loop);
  if (isNew)
    known->second = estimateCost(nest, machine, loop).cycles;
  return known->second;
}

OrRefusal<Candidate> Subject::attempt(const Plan &plan) {
  if (!plan.reshapings.empty()) {
    const OrRefusal<Subject *> next = reshaped(plan.reshapings.front());
    return next ? (*next)->attempt({SmallVector<Reshaping, 2>(drop_begin(plan.reshapings)), plan.widenings})
                : next.refusal();
  }
  OrRefusal<Candidate> candidate = widened(plan.widenings);
  if (printCandidates)
    errs() << describePosition(nest.source->getStartLoc()) << ": " << Plan{history, plan.widenings}.text()
           << ": "
           << (candidate ? formatv("{0:f2}x in {1:f0} instructions", candidate->gain(),
                                   candidate->cost.instructions)
                               .str()
                         : candidate.refusal().cause)
           << "\n";
  return candidate;
}

OrRefusal<Candidate> Subject::widened(ArrayRef<Widening> asked) {
  Graph &graph = *family->graph;
  if (graph.size() > nodesPerNest)
    return refuse("it is too large to plan any further");
  Candidate candidate{{history, SmallVector<Widening, 1>(asked)},
                      {},
                      ownGuard,
                      {},
                      0,
                      !nest.cells.empty(),
                      story,
                      family->graph};
  SmallVector<LegalWidening, 1> widenings;
  for (const Widening &widening : asked) {
    const ElementCount widest = widening.steps.front().total();
    if (widest.isScalable() && !machine.info.supportsScalableVectors())
      return refuse("this machine has no scalable vectors");
    const OrRefusal<Lockstep> &order = lockstepFor(widening.loop, widest, candidate.guard);
    if (!order)
      return order.refusal();
    const Block *loop = loops[widening.loop];
    if (any_of(widenings, [&](const LegalWidening &other) {
          return other.subject->loop->contains(loop) || loop->contains(other.subject->loop);
        }))
      return refuse("the plan widens a loop inside a widened one");
    candidate.guard.add(order->guard);
    candidate.story.push_back(inWords(widening, *loop, nest));
    widenings.push_back({&*widenable(widening.loop), &*order, widening.steps});
  }
  OrRefusal<Transformed> transformed = apply(nest, widenings, candidate.guard.condition(graph), machine);
  if (!transformed)
    return transformed.refusal();
  verifyIfAsked(transformed->nest);
  candidate.transformed = *transformed;
  candidate.sourceCycles = sourceCycles();
  candidate.cost = estimateCost(transformed->nest, machine);
  candidate.cost.cycles += transformed->resumedShare * sourceCycles();
  if (candidate.plan.tilesTwice() || candidate.plan.count(Reshaping::Kind::Wave) > 0)
    candidate.cost.cycles *= shareLeftByBlocking;
  // Across the iterations of an outer loop, accesses that can cross nearly always do.
  if (candidate.guard.isDoubtful())
    candidate.cost.cycles =
        std::lerp(sourceCycles(), candidate.cost.cycles, nest.source->isInnermost() ? 0.5 : 0.2);
  return candidate;
}

} // namespace gyre
