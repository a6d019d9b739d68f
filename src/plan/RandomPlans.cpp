#include "plan/RandomPlans.h"

#include "transform/reshape/Reshape.h"

using namespace llvm;

namespace gyre {
namespace {

class Dice {
public:
  explicit Dice(std::mt19937_64 &random) : random(random) {}

  unsigned below(size_t bound) { return static_cast<unsigned>(random() % bound); }

  /// Most reshapings do not apply, so many are drawn.
  Subject &reshaped(Subject &source) {
    constexpr unsigned drawsPerLoop = 4;
    constexpr unsigned mostReshapings = 4;
    Subject *subject = &source;
    unsigned left = below(mostReshapings + 1);
    for (unsigned draw = 0; left > 0 && draw < drawsPerLoop * subject->loops.size(); ++draw) {
      Reshaping reshaping{static_cast<Reshaping::Kind>(below(static_cast<size_t>(Reshaping::Kind::Search))),
                          below(subject->loops.size()), 2 + below(3), below(3) == 0 ? 1 + below(3) : 0};
      if (!subject->nest.root->count)
        reshaping = {.kind = Reshaping::Kind::Search,
                     .step = {ElementCount::getFixed(2U << below(5)), 1 + below(3)}};
      // Any loop can be cut into strips, which would crowd out the rest.
      if (reshaping.kind == Reshaping::Kind::Strip && !growingLoopIn(*subject->loops[reshaping.loop]) &&
          below(4) > 0)
        continue;
      if (const OrRefusal<Subject *> next = subject->reshaped(reshaping)) {
        subject = *next;
        --left;
      }
    }
    return *subject;
  }

  Widening widening(unsigned loop, const Machine &machine) {
    const bool scalable = machine.info.supportsScalableVectors() && below(2) == 0;
    WideStep step{ElementCount::get(1U << (scalable ? 1 + below(3) : below(5)), scalable), 1 + below(3)};
    Widening widening{loop, {step}};
    while (step.lanes.getKnownMinValue() > 1 && below(2) == 0) {
      step = {ElementCount::getFixed(step.lanes.getKnownMinValue() / 2), 1 + below(std::min(2U, step.parts))};
      widening.steps.push_back(step);
    }
    if (below(3) == 0)
      widening.steps.back() = {step.lanes, 1, true};
    return widening;
  }

private:
  std::mt19937_64 &random;
};

} // namespace

OrRefusal<Candidate> attemptRandomPlan(Subject &subject, std::mt19937_64 &random) {
  Dice dice(random);
  Subject &shaped = dice.reshaped(subject);
  Plan plan;
  const Block *last = nullptr;
  for (const auto [number, loop] : enumerate(shaped.loops))
    if ((!last || !last->contains(loop)) && dice.below(loop->isInnermost() ? 8 : 2) > 0 &&
        shaped.lockstep(number, 2)) {
      last = loop;
      plan.widenings.push_back(dice.widening(number, subject.machine));
    }
  constexpr double mostInstructions = 3000;
  const OrRefusal<Candidate> candidate =
      &shaped == &subject && plan.onlyCopies() ? refuse("no plan was drawn") : shaped.attempt(plan);
  return candidate && candidate->cost.instructions > mostInstructions
             ? refuse("its plan would take too long to compile")
             : candidate;
}

} // namespace gyre
