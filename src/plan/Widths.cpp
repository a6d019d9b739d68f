#include "plan/Widths.h"

using namespace llvm;

namespace gyre {
namespace {

/// More code must earn at least this much.
constexpr double worthMoreCode = 0.98;
/// Where memory sets the pace, wider lanes still win on the arrays that happen to be nearer.
constexpr double worthOfFewerLanes = 0.95;
constexpr double worthOfScaling = 1.35;
/// What a long run may lose so that a run shorter than a vector has one too.
constexpr double worthOfShortRuns = 1.03;
/// Parts are added only while the nest stays below this many nodes.
constexpr unsigned largestBody = 400;
constexpr unsigned mostPartsOfInnerLoop = 4;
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
    if (!recurrence.carry().value->type->isIntegerTy(1))
      note(recurrence.carry().value->type);
  // What runs lane by lane needs a scalar register for each lane's operands.
  if (widenable.isPartlySerial())
    narrowest = std::max(narrowest, 32U);
  return {narrowest, std::max(narrowest, widest)};
}

class Search {
public:
  Search(Subject &subject, unsigned number, const Limits &limits)
      : subject(subject), number(number), limits(limits), machine(subject.machine) {}

  OrRefusal<Candidate> run() {
    const OrRefusal<Widenable> &widenable = subject.widenable(number);
    if (!widenable)
      return widenable.refusal();
    if (const OrRefusal<Lockstep> &pairs = subject.lockstep(number, 2); !pairs)
      return pairs.refusal();
    if (subject.loops[number] != subject.nest.root)
      rest = subject.cyclesWithout(subject.loops[number]);
    chooseLanes(*widenable);
    if (!best)
      return refusal;
    // More parts hide latency, but not that of a serial value, and a single loop that is no faster than the
    // source rarely suffers from any other.
    const bool hopeless =
        subject.loops[number]->isInnermost() &&
        (subject.loops[number] == subject.nest.root ? best->gain() < 1 : widenable->isPartlySerial());
    if (!hopeless)
      chooseParts();
    return *best;
  }

private:
  /// Keeps the steps if they are the best so far by `margin`.
  bool consider(ArrayRef<WideStep> steps, double margin = 1) {
    OrRefusal<Candidate> candidate =
        subject.attempt({.widenings = {{number, SmallVector<WideStep, 2>(steps)}}});
    if (candidate && limits.noGrowth && candidate->transformed.keepsSource())
      candidate = refuse("a guard or a remainder would add code, and the function is optimised for size");
    if (!candidate) {
      refusal = candidate.refusal();
      return false;
    }
    // In a single loop, steps that earn their code beat any that do not.
    const bool earns = candidate->earnsItsCode(machine);
    const bool settled =
        best && !limits.isHot && subject.nest.source->isInnermost() && earns != best->earnsItsCode(machine);
    if (settled ? !earns : best && candidate->cost.cycles - rest >= (best->cost.cycles - rest) * margin)
      return false;
    best = *candidate;
    return true;
  }

  /// The steps that run `main` first, in the way that the limits allow.
  [[nodiscard]] SmallVector<WideStep, 2> plainly(WideStep main) const {
    if (!limits.hints.foldTail.value_or(false))
      return {main};
    return main.parts == 1 ? SmallVector<WideStep, 2>{{main.lanes, 1, true}}
                           : SmallVector<WideStep, 2>{main, {main.lanes, 1, true}};
  }

  /// Tries lanes by themselves, and under a mask where that saves the remainder's code.
  bool considerLanes(ElementCount lanes, double margin = 1) {
    const WideStep main{lanes, limits.hints.parts.value_or(1)};
    // Where a tail is free, a scalar remainder would count against the wider lanes.
    if (machine.core.foldsTails && machine.core.worthOfSize == 0 && !limits.noGrowth &&
        !limits.hints.isExplicit() && !subject.loops[number]->count->asConstant() &&
        consider({main, {lanes, 1, true}}, margin))
      return true;
    const bool kept =
        consider(plainly(main), margin) || (!best && limits.hints.foldTail == true && consider({main}));
    if (main.parts > 1 || limits.hints.foldTail || (!limits.noGrowth && machine.core.worthOfSize == 0))
      return kept;
    const bool beatsMask = best && best->plan.widenings.front().steps.front().masked;
    return consider({{lanes, 1, true}},
                    (kept ? 1 : margin) * (kept || beatsMask ? 1 + machine.core.worthOfSize : 1)) ||
           kept;
  }

  void chooseLanes(const Widenable &widenable) {
    if (std::optional<ElementCount> asked = limits.hints.lanes) {
      if (!machine.info.supportsScalableVectors())
        asked = ElementCount::getFixed(asked->getKnownMinValue());
      // As in clang, a width that a dependence rules out is narrowed.
      for (ElementCount lanes = *asked; !considerLanes(lanes) && lanes.getKnownMinValue() > 2;)
        lanes = lanes.divideCoefficientBy(2);
      if (best || asked->isFixed())
        return;
    }
    const auto [narrowest, widest] = dataWidths(widenable, *subject.nest.graph);
    for (const bool scalable : {false, true}) {
      const unsigned bits = scalable ? machine.scalableBits() : std::max(machine.vectorBits(), 2 * narrowest);
      // Below the width that fills a register with the widest data, narrowing goes on only while it helps.
      for (unsigned lanes = std::min(bit_floor(bits / narrowest), mostLanes); lanes >= 2; lanes /= 2) {
        const bool kept = considerLanes(ElementCount::get(lanes, scalable), marginFor(scalable));
        if (best && lanes * widest <= bits && (!kept || gainsMoreThan(lanes / 2.0)))
          break;
      }
    }
  }

  /// Fewer lanes cannot then do better.
  bool gainsMoreThan(double times) {
    const double plain = rest == 0 ? subject.sourceCycles() : subject.cyclesWithout(nullptr);
    return plain - rest > (best->cost.cycles - rest) * times;
  }

  /// The machine may well have longer scalable vectors than the cost assumes.
  [[nodiscard]] double marginFor(bool scalable) const {
    if (!best)
      return 1;
    const WideStep held = best->plan.widenings.front().steps.front();
    return (scalable && held.lanes.isFixed() ? worthOfScaling : worthOfFewerLanes) /
           (held.masked ? 1 + machine.core.worthOfSize : 1);
  }

  /// The steps that leave little after `main`, without masks: narrower ones, if they would often run.
  [[nodiscard]] SmallVector<WideStep, 2> withEpilogue(WideStep main) const {
    constexpr unsigned fewestLanes = 4;
    const Block &loop = *subject.loops[number];
    // Scalar iterations that carry a value cannot overlap, so fewer are left to them.
    const unsigned mostLanesOfEpilogue = loop.carries.empty() ? 16 : 8;
    const std::optional<int64_t> count = loop.count->asConstant();
    const unsigned total = main.total().getKnownMinValue();
    const unsigned lanes = std::min(main.lanes.getKnownMinValue(),
                                    std::clamp(bit_floor(total / 4), fewestLanes, mostLanesOfEpilogue));
    if (total < 4 * lanes || (count && *count % total < lanes))
      return {main};
    if (total >= 16 * lanes && main.lanes.getKnownMinValue() > lanes && !count)
      return {main, {main.lanes, 1}, {ElementCount::getFixed(lanes), 1}};
    return {main, {ElementCount::getFixed(lanes), 1}};
  }

  /// Tries `main` with the ways to run what it leaves. `isNew` is false if it has been tried by itself.
  bool considerWithEpilogue(WideStep main, bool isNew) {
    const Block &loop = *subject.loops[number];
    const double margin = worthMoreCode - machine.core.worthOfSize;
    const std::optional<int64_t> count = loop.count->asConstant();
    if (limits.noGrowth || limits.hints.foldTail == true ||
        (count && main.lanes.isFixed() && *count % main.total().getKnownMinValue() == 0))
      return isNew && consider(plainly(main), margin);
    // A masked step replaces the scalar remainder, so it need not earn its code.
    const bool masksAreCheap = machine.core.foldsTails || main.lanes.isScalable();
    const double marginOfMask = masksAreCheap && machine.core.worthOfSize == 0 ? worthOfShortRuns : 1;
    if ((masksAreCheap || !loop.isInnermost()) && limits.hints.foldTail != false &&
        consider({main, {main.lanes, 1, true}}, isNew ? margin : marginOfMask))
      return true;
    const SmallVector<WideStep, 2> steps = withEpilogue(main);
    // An epilogue's code is nearly always earned, unless it hands values on, size counts or the count is
    // known.
    const bool mayDoWithout =
        steps.size() == 1 || !loop.carries.empty() || count || machine.core.worthOfSize > 0;
    const bool kept = isNew && mayDoWithout && consider({main}, margin);
    return (steps.size() > 1 && consider(steps, margin)) || kept;
  }

  /// Loaded subscripts each take a scalar register, so more parts would only spill.
  [[nodiscard]] bool addressesEachLane() const {
    const Block &loop = *subject.loops[number];
    return loop.isInnermost() && loop.carries.empty() && !machine.core.fastGather &&
           any_of(loop.steps, [](const Node *step) {
             return step->kind == Kind::Store && dependsOnStep(step->pointer());
           });
  }

  void chooseParts() {
    const WideStep first = best->plan.widenings.front().steps.front();
    const unsigned size = best->cost.widenedSize;
    if (!first.masked)
      considerWithEpilogue(first, false);
    if (limits.hints.parts || !limits.mayInterleave || limits.noGrowth || addressesEachLane())
      return;
    const unsigned most =
        subject.loops[number]->isInnermost()
            ? std::min(mostPartsOfInnerLoop, machine.info.getMaxInterleaveFactor(first.lanes))
            : mostPartsOfOuterLoop;
    for (unsigned parts = 2; parts <= std::min(most, limits.mostParts) && parts * size <= largestBody;
         parts *= 2)
      if (!considerWithEpilogue({first.lanes, parts}, true))
        break;
  }

  Subject &subject;
  unsigned number;
  const Limits &limits;
  const Machine &machine;
  /// The cycles spent outside the loop, which margins leave out.
  double rest = 0;
  std::optional<Candidate> best;
  Refusal refusal;
};

} // namespace

OrRefusal<Candidate> searchWidths(Subject &subject, unsigned loop, const Limits &limits) {
  return Search(subject, loop, limits).run();
}

} // namespace gyre
