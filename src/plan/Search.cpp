#include "plan/Search.h"

using namespace llvm;

namespace gyre {
namespace {

/// More code must earn at least this much.
constexpr double worthMoreCode = 0.98;
/// Parts are added only while the nest stays below this many nodes.
constexpr unsigned largestBody = 400;
/// An inner loop's latency needs more independent work to hide it than a flat loop's overhead does.
constexpr unsigned mostPartsOfOuterLoop = 8;

/// The narrowest and widest data that differs between lanes, in bits.
std::pair<unsigned, unsigned> dataWidths(const Widenable &widenable, const Graph &graph) {
  unsigned narrowest = 64;
  unsigned widest = 8;
  const auto note = [&](Type *type) {
    const auto bits = static_cast<unsigned>(std::clamp<int64_t>(8 * graph.sizeOf(type), 8, 64));
    narrowest = std::min(narrowest, bits);
    widest = std::max(widest, bits);
  };
  forEachStep(*widenable.loop, [&](const Node *step) {
    if (step->isLoadOrStore() && widenable.varying(step))
      note(step->accessType());
  });
  for (const Recurrence &recurrence : widenable.recurrences)
    if (!recurrence.carry.value->type->isIntegerTy(1))
      note(recurrence.carry.value->type);
  return {std::min(narrowest, widest), widest};
}

class Search {
public:
  Search(Subject &subject, const Limits &limits)
      : subject(subject), limits(limits), machine(subject.machine) {}

  OrRefusal<Candidate> run() {
    const OrRefusal<Widenable> &widenable = subject.widenable(0);
    if (!widenable)
      return widenable.refusal();
    if (const OrRefusal<Lockstep> &pairs = subject.lockstep(0, 2); !pairs)
      return pairs.refusal();
    chooseLanes(*widenable);
    if (!best)
      return refusal;
    chooseParts();
    return *best;
  }

private:
  /// Keeps the steps if they are the best so far by `margin`.
  bool consider(ArrayRef<WideStep> steps, double margin = 1) {
    OrRefusal<Candidate> candidate = subject.attempt({{{0, SmallVector<WideStep, 2>(steps)}}});
    if (candidate && limits.noGrowth && candidate->transformed.keepsSource())
      candidate = refuse("a guard or a remainder would add code, and the function is optimised for size");
    if (!candidate) {
      refusal = candidate.refusal();
      return false;
    }
    if (best && candidate->cost.cycles >= best->cost.cycles * margin)
      return false;
    best = *candidate;
    return true;
  }

  void chooseLanes(const Widenable &widenable) {
    const unsigned parts = limits.hints.parts.value_or(1);
    if (std::optional<ElementCount> asked = limits.hints.lanes) {
      if (!machine.info.supportsScalableVectors())
        asked = ElementCount::getFixed(asked->getKnownMinValue());
      // As in clang, a width that a dependence rules out is narrowed.
      for (ElementCount lanes = *asked; !consider({{lanes, parts}}) && lanes.getKnownMinValue() > 2;)
        lanes = lanes.divideCoefficientBy(2);
      if (best || asked->isFixed())
        return;
    }
    const auto [narrowest, widest] = dataWidths(widenable, *subject.nest.graph);
    const unsigned filling = bit_floor(machine.vectorBits() / widest);
    // Below the width that fills a register with the widest data, narrowing goes on only while it helps.
    for (unsigned lanes = std::clamp(bit_floor(machine.vectorBits() / narrowest), 2U, mostLanes); lanes >= 2;
         lanes /= 2)
      if (!consider({{ElementCount::getFixed(lanes), parts}}) && best && lanes <= filling)
        break;
  }

  /// Tries `main` by itself, and followed by a narrower step.
  bool considerWithEpilogue(WideStep main, bool alone) {
    const bool kept = alone && consider({main}, worthMoreCode);
    const unsigned total = main.total().getKnownMinValue();
    const std::optional<int64_t> count = subject.nest.root->count->asConstant();
    constexpr unsigned fewestLanes = 4;
    const unsigned lanes =
        std::min(main.lanes.getKnownMinValue(), std::max(fewestLanes, bit_floor(total / 4)));
    if (limits.noGrowth || total < 4 * lanes || (count && *count % total < lanes))
      return kept;
    return consider({main, {ElementCount::getFixed(lanes), 1}}, worthMoreCode) || kept;
  }

  void chooseParts() {
    const WideStep first = best->plan.widenings.front().steps.front();
    const unsigned size = best->cost.size;
    considerWithEpilogue(first, false);
    if (limits.hints.parts || !limits.mayInterleave || limits.noGrowth)
      return;
    const unsigned most = subject.nest.root->isInnermost() ? machine.info.getMaxInterleaveFactor(first.lanes)
                                                           : mostPartsOfOuterLoop;
    for (unsigned parts = 2; parts <= most && parts * size <= largestBody; parts *= 2)
      if (!considerWithEpilogue({first.lanes, parts}, true))
        break;
  }

  Subject &subject;
  const Limits &limits;
  const Machine &machine;
  std::optional<Candidate> best;
  Refusal refusal;
};

} // namespace

OrRefusal<Candidate> searchWidening(Subject &subject, const Limits &limits) {
  return Search(subject, limits).run();
}

Plan randomPlan(const Subject &subject, std::mt19937_64 &random) {
  const auto below = [&](size_t bound) { return static_cast<unsigned>(random() % bound); };
  Plan plan;
  const Block *last = nullptr;
  for (const auto [number, loop] : enumerate(subject.loops)) {
    if ((last && last->contains(loop)) || below(loop->isInnermost() ? 8 : 2) == 0)
      continue;
    last = loop;
    const bool scalable = subject.machine.info.supportsScalableVectors() && below(2) == 0;
    WideStep step{ElementCount::get(1U << (scalable ? 1 + below(3) : below(5)), scalable), 1 + below(3)};
    Widening &widening = plan.widenings.emplace_back(Widening{static_cast<unsigned>(number), {step}});
    while (step.lanes.getKnownMinValue() > 1 && below(2) == 0) {
      step = {ElementCount::getFixed(step.lanes.getKnownMinValue() / 2), 1 + below(std::min(2U, step.parts))};
      widening.steps.push_back(step);
    }
  }
  return plan;
}

} // namespace gyre
