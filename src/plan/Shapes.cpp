#include "plan/Shapes.h"

#include "plan/Traits.h"
#include "transform/reshape/Reshape.h"

using namespace llvm;

namespace gyre {
namespace {

using enum Reshaping::Kind;

/// A shape with more actions must gain this much over a simpler one.
constexpr double worthAnotherAction = 0.9;
constexpr double worthWidening = 0.75;
/// A loop with less of the time than this gets little code.
constexpr double shareOfLeftOvers = 0.05;
/// Jamming multiplies the accesses, and the pairs of them to analyse.
constexpr size_t mostAccessesToJam = 10;
constexpr unsigned jammedCopies = 4;
/// Far enough behind that a row's stores have landed when the next row loads them.
constexpr unsigned skewLag = 4;
/// The rows of so many time steps fit in the cache; the planes of half as many may.
constexpr unsigned stepsInWave = 8;

class ShapeSearch {
public:
  ShapeSearch(Subject &source, const Limits &limits)
      : source(source), limits(limits), graph(*source.nest.graph) {}

  OrRefusal<Candidate> run() {
    const Block &root = *source.nest.root;
    if (!root.count)
      proposeSearch();
    else if (root.isInnermost())
      proposeSplits();
    else
      proposeForNest();
    if (!best)
      return refusal;
    return packed(*best);
  }

private:
  Candidate packed(const Candidate &candidate) {
    Plan plan = candidate.plan;
    if (plan.widenings.empty() || !plan.tilesTwice())
      return candidate;
    plan.widenings.front().steps.front().packs = true;
    const OrRefusal<Candidate> packing = source.attempt(plan);
    return packing ? *packing : candidate;
  }
  Subject *then(Subject *subject, const Reshaping &reshaping) {
    const OrRefusal<Subject *> next = subject ? subject->reshaped(reshaping) : Refusal{};
    if (subject && !next && reshaping.kind == Search)
      refusal = next.refusal();
    return next ? *next : nullptr;
  }

  /// Such a loop gains from vectors only through a loop around it, unless several chains overlap beside
  /// stores.
  bool isSerialInNest(Subject &subject, const Block &loop) const {
    if (loop.carries.size() > 1 &&
        any_of(loop.steps, [](const Node *step) { return step->kind == Kind::Store; }))
      return false;
    const OrRefusal<Widenable> &widenable = subject.widenable(subject.numberOf(&loop));
    return !source.nest.root->isInnermost() && widenable && widenable->isPartlySerial();
  }

  /// Adds to `plan` the best widenings within `block`, and gives the cycles that they save from `plain`.
  double widenWithin(Subject &subject, const Block &block, double plain, Plan &plan) {
    Plan inner;
    double saved = 0;
    for (const Node *step : block.steps)
      if (step->kind == Kind::Nested)
        saved += widenWithin(subject, *step->block, plain, inner);
    const bool promising =
        block.isLoop() && block.role == Block::Role::Source && !block.steps.empty() &&
        (block.isInnermost() ? !isSerialInNest(subject, block) : Traits(block, graph).contiguous > 0);
    if (promising) {
      // The loop may be a small part of the nest, so the margin is on its own cycles.
      const double outside = subject.cyclesWithout(&block);
      Limits within = limits;
      if (plain - outside < plain * shareOfLeftOvers)
        within.mostParts = 2;
      if (const OrRefusal<Candidate> own = searchWidths(subject, subject.numberOf(&block), within);
          own && own->cost.cycles - outside < (plain - outside - saved) * worthWidening) {
        append_range(plan.widenings, own->plan.widenings);
        latest = *own;
        return plain - own->cost.cycles;
      }
    }
    append_range(plan.widenings, inner.widenings);
    return saved;
  }

  void consider(Subject *subject) {
    if (!subject || subject == &source || !tried.insert(subject).second)
      return;
    const OrRefusal<Candidate> plain = subject->attempt({});
    if (!plain)
      return;
    Plan plan;
    widenWithin(*subject, *subject->nest.root, plain->cost.cycles, plan);
    const OrRefusal<Candidate> alone = plan.onlyCopies() ? plain : *latest;
    const OrRefusal<Candidate> candidate = plan.widenings.size() <= 1 ? alone : subject->attempt(plan);
    if (candidate && (!best || candidate->cost.cycles < best->cost.cycles * worthAnotherAction))
      best = *candidate;
  }

  void proposeSearch() {
    int64_t widest = 1;
    int64_t record = 1;
    SmallPtrSet<const Node *, 2> streams;
    SmallPtrSet<Node *, 16> seen;
    visitValues(source.nest.root->repeat, seen, [&](Node *node) {
      if (node->kind == Kind::Load && !node->isInvariant()) {
        const int64_t stride =
            Access::of(*node, graph).offset.slope(source.nest.root->counter).value_or(0).constant();
        widest = std::max(widest, graph.sizeOf(node->type));
        record = std::max(record, std::min<int64_t>(std::abs(stride % 256), 64));
        streams.insert(Access::of(*node, graph).base);
      }
      return true;
    });
    constexpr unsigned widestReadAhead = 256;
    const auto attempt = [&](int64_t bytes, unsigned parts) {
      const unsigned lanes = bit_floor(std::min(source.machine.vectorBits(), widestReadAhead) /
                                       (8 * static_cast<unsigned>(bytes)));
      return then(&source, {.kind = Search, .step = {ElementCount::getFixed(std::max(2U, lanes)), parts}});
    };
    Subject *search = attempt(widest, streams.size() > 1 ? 2 : 4);
    consider(search || record <= 2 * widest ? search : attempt(record / 2, 2));
  }

  void proposeSplits() {
    for (const Reshaping::Kind kind : {Edges, Forward, Hold, Laps, Reroll})
      consider(then(&source, {kind}));
    if (const std::optional<unsigned> run =
            runOfEqualAddresses(source.nest, *source.nest.root, source.budget()))
      consider(held(then(&source, {Strip, 0, *run})));
    if (!source.lockstep(0, 2) || !source.lockstep(0, 2)->guard.empty())
      consider(then(&source, {Crossing}));
  }

  /// Sorts each run of perfectly nested loops by `rank`, as far as the dependences allow.
  Subject *sorted(Subject *subject, function_ref<int(const Traits &, bool mostContiguous)> rank) {
    for (size_t swaps = 0, position = 0; position < subject->loops.size() && swaps < 6; ++position) {
      const Block &outer = *subject->loops[position];
      const Block *inner = perfectlyNested(outer);
      if (!inner)
        continue;
      // Both are judged by the same accesses.
      const Traits above(outer, graph);
      const Traits below(*inner, graph);
      if (rank(above, above.contiguous > below.contiguous) > rank(below, below.contiguous > above.contiguous))
        if (Subject *swapped = then(subject, {Interchange, static_cast<unsigned>(position)})) {
          subject = swapped;
          ++swaps;
          position = -1;
        }
    }
    return subject;
  }

  /// In a product, the lanes' loop sweeps a whole operand again for each vector. Tiles keep the part of it
  /// that is being swept in the cache. Sizes are rarely known, and small ones pay next to nothing, so the
  /// cost model is not asked.
  Subject *tiled(Subject *subject) {
    constexpr unsigned tileDepth = 256;
    constexpr unsigned untiledDepth = 1024;
    for (unsigned number = 0; number + 2 < subject->loops.size(); ++number) {
      const Block &lanes = *subject->loops[number];
      const Block *rows = perfectlyNested(lanes);
      if (!rows || rows->isInnermost() || !Traits(lanes, graph).reuses || !Traits(*rows, graph).reuses ||
          source.machine.core.cacheBytes == 0)
        continue;
      const auto size =
          static_cast<unsigned>(std::max<int64_t>(1, accessesIn(*rows, graph).front().size.constant()));
      Subject *deep =
          subject->loops[number + 2]->isInnermost() ? then(subject, {Tile, number + 2, tileDepth}) : nullptr;
      const unsigned height = std::max(2 * jammedCopies, bit_floor(source.machine.core.cacheBytes / size /
                                                                   (deep ? tileDepth : untiledDepth)));
      number += deep ? 1 : 0;
      subject = deep ? deep : subject;
      if (Subject *both = then(subject, {Tile, number + 1, height}))
        return both;
      break;
    }
    return subject;
  }

  /// Keeps in registers what the innermost loops would store and load again.
  Subject *held(Subject *subject) {
    for (unsigned number = 0; subject && number < subject->loops.size(); ++number)
      for (const Reshaping::Kind kind : {Hold, Forward})
        // A loop that only stored to its cell is gone once that is held.
        if (number < subject->loops.size() && subject->loops[number]->isInnermost())
          if (Subject *next = then(subject, {kind, number}))
            subject = next;
    return subject;
  }

  void proposeJams(Subject *subject) {
    for (const auto [number, loop] : enumerate(subject->loops)) {
      if (loop->isInnermost() || loop->role != Block::Role::Source ||
          accessesIn(*loop, graph).size() > mostAccessesToJam)
        continue;
      const Traits traits(*loop, graph);
      const auto position = static_cast<unsigned>(number);
      if (traits.reuses && (traits.accumulates || traits.contiguous < 2))
        consider(held(then(subject, {Jam, position, jammedCopies})));
    }
  }

  /// Rows that depend on each other, and along themselves, can still overlap their latencies.
  void proposeSkew() {
    if (source.loops.size() != 2 || source.lockstep(0, 2) || source.lockstep(1, 2) ||
        accessesIn(*source.nest.root, graph).size() > mostAccessesToJam)
      return;
    Subject *carrying = held(&source);
    if (Subject *jammed = then(carrying, {Jam, 0, jammedCopies}))
      consider(jammed);
    else
      consider(then(then(carrying, {Jam, 0, jammedCopies, skewLag}), {Edges, 1}));
  }

  /// A triangle whose rows depend on each other is still a rectangle for most of each strip of rows.
  void proposeBlockedTriangle() {
    const Block *inner = growingLoopIn(*source.nest.root);
    if (!inner || source.lockstep(0, 2) || inner->steps.empty() || !inner->steps.front()->isLoadOrStore())
      return;
    const auto lanes = static_cast<unsigned>(std::max<int64_t>(
        2, source.machine.vectorBits() / 8 / graph.sizeOf(inner->steps.front()->accessType())));
    for (const unsigned parts : {2, 4})
      consider(
          then(then(then(held(&source), {Strip, 0, bit_floor(lanes) * parts}), {Corner, 1}), {Expand, 1}));
  }

  /// For a loop that only repeats its sweeps, perhaps swapping their buffers.
  void proposeWave() {
    const Block &root = *source.nest.root;
    const auto isRepeated = [&](const Access &access) {
      return !access.offset.uses(root.counter) || !root.variesIn(access.offset.substitute(root.counter, 0));
    };
    if (source.machine.core.cacheBytes > 0 && all_of(accessesIn(root, graph), isRepeated))
      consider(then(&source, {Wave, 0, heightOf(*root.origin) > 2 ? stepsInWave / 2 : stepsInWave}));
  }

  void proposeOrders(Subject *start) {
    if (!start)
      return;
    Subject *streaming =
        sorted(start, [](const Traits &, bool mostContiguous) { return mostContiguous ? 1 : 0; });
    consider(held(streaming));
    proposeJams(streaming);
    if (any_of(start->loops, [&](const Block *loop) {
          return Traits(*loop, graph).accumulates || !loop->carries.empty();
        })) {
      Subject *accumulating = sorted(start, [](const Traits &traits, bool mostContiguous) {
        if (traits.accumulates)
          return 1;
        return mostContiguous ? -1 : 0;
      });
      consider(held(accumulating));
      proposeJams(held(tiled(accumulating)));
    }
  }

  void proposeForNest() {
    if (!source.lockstep(0, 2) && hasRowsBehindPointers(*source.nest.root, graph))
      proposeOrders(then(&source, {Rows}));
    consider(held(then(&source, {Edges})));
    proposeBlockedTriangle();
    proposeWave();
    proposeOrders(&source);
    if (source.loops.size() > 2 && !source.loops.back()->carries.empty())
      proposeOrders(then(&source, {Release, static_cast<unsigned>(source.loops.size() - 1)}));
    // Distribution pays only through the swaps that it allows.
    if (Subject *apart = then(&source, {Distribute});
        apart && any_of(apart->loops, [](const Block *loop) { return perfectlyNested(*loop); }))
      proposeOrders(apart);
    proposeSkew();
  }

  Subject &source;
  const Limits &limits;
  Graph &graph;
  SmallPtrSet<const Subject *, 8> tried;
  /// Of the last widening that was added to a plan.
  std::optional<Candidate> latest;
  std::optional<Candidate> best;
  Refusal refusal;
};

} // namespace

OrRefusal<Candidate> searchCollapsed(Subject &subject, const Limits &limits) {
  Subject *flat = &subject;
  for (size_t loop = subject.loops.size() - 1; loop-- > 0;) {
    const OrRefusal<Subject *> next = flat->reshaped({Collapse, static_cast<unsigned>(loop)});
    if (!next)
      return next.refusal();
    flat = *next;
  }
  return searchWidths(*flat, 0, limits);
}

OrRefusal<Candidate> searchShapes(Subject &subject, const Limits &limits) {
  return ShapeSearch(subject, limits).run();
}

} // namespace gyre
