#include "plan/Subject.h"

#include "nest/Verify.h"
#include "support/Options.h"

using namespace llvm;

namespace gyre {
namespace {

/// Proofs, dependence tests and pairs of accesses, for all the plans tried on one nest.
constexpr int64_t stepsPerNest = 40000;

} // namespace

Subject::Subject(const Analyses &analyses, const Machine &machine, const Function &function)
    : machine(machine), graph(std::make_shared<Graph>(function.getContext(), function.getDataLayout())),
      aliasing(analyses.aliases), budget(stepsPerNest) {}

OrRefusal<std::unique_ptr<Subject>> Subject::lift(const Loop &loop, Trust trust, const Analyses &analyses,
                                                  const Machine &machine) {
  auto subject = std::make_unique<Subject>(analyses, machine, *loop.getHeader()->getParent());
  OrRefusal<LiftedNest> lifted = gyre::lift(loop, analyses, *subject->graph);
  if (!lifted)
    return lifted.refusal();
  if (verifyEachStep())
    verify(lifted->nest);
  subject->nest = simplify(*lifted, trust, analyses, subject->budget);
  if (verifyEachStep())
    verify(subject->nest);
  OrRefusal<Guard> guard = guardFor(subject->nest, subject->aliasing, subject->budget);
  if (!guard)
    return guard.refusal();
  subject->ownGuard = *guard;
  subject->loops = loopsIn(*subject->nest.root);
  estimateTrips(subject->nest);
  return subject;
}

const OrRefusal<Widenable> &Subject::widenable(unsigned loop) {
  auto known = widenables.find(loop);
  if (known == widenables.end())
    known = widenables.emplace(loop, Widenable::analyse(nest, *loops[loop], aliasing, budget)).first;
  return known->second;
}

const OrRefusal<Lockstep> &Subject::lockstep(unsigned loop, unsigned iterations) {
  auto known = locksteps.find({loop, iterations});
  if (known == locksteps.end()) {
    const OrRefusal<Widenable> &subject = widenable(loop);
    known = locksteps
                .emplace(std::pair(loop, iterations),
                         subject ? subject->lockstep(iterations, budget) : subject.refusal())
                .first;
  }
  return known->second;
}

double Subject::sourceCycles() {
  if (!knownCycles)
    knownCycles = estimateSourceCost(nest, machine).cycles;
  return *knownCycles;
}

OrRefusal<Candidate> Subject::attempt(const Plan &plan) {
  Guard guard = ownGuard;
  SmallVector<LegalWidening, 1> widenings;
  for (const Widening &widening : plan.widenings) {
    if (widening.loop >= loops.size())
      return refuse("the nest has no loop number " + Twine(widening.loop));
    const Block *loop = loops[widening.loop];
    if (any_of(widenings, [&](const LegalWidening &other) {
          return other.subject->loop->contains(loop) || loop->contains(other.subject->loop);
        }))
      return refuse("the plan widens a loop inside a widened one");
    const ElementCount widest = widening.steps.front().total();
    if (widest.isScalable() && !machine.info.supportsScalableVectors())
      return refuse("this machine has no scalable vectors");
    const OrRefusal<Lockstep> &order = lockstep(widening.loop, machine.mostLanes(widest));
    if (!order)
      return order.refusal();
    guard.add(order->guard);
    widenings.push_back({&*widenable(widening.loop), &*order, widening.steps});
  }
  OrRefusal<Transformed> transformed = apply(nest, widenings, guard.condition(*graph), machine);
  if (!transformed)
    return transformed.refusal();
  if (verifyEachStep())
    verify(transformed->nest);
  Cost cost = estimateCost(transformed->nest, machine);
  cost.cycles += transformed->resumedShare * sourceCycles();
  return Candidate{plan, *transformed, guard, cost, sourceCycles(), !nest.cells.empty(), graph};
}

} // namespace gyre
