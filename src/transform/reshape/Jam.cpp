// Unroll and jam. The steps between two inner loops run for one copy after another; the inner loops of all
// copies are fused, and the same applies inside them.
#include "transform/reshape/Rebuild.h"

#include "nest/Prover.h"
#include "nest/Ranges.h"
#include "nest/Tidy.h"

#include <deque>

using namespace llvm;

namespace gyre {
namespace {

/// Counts the runs of plain steps and the inner loops of `block`, up to the one that holds `step`.
unsigned segmentOf(const Node *step, const Block &block) {
  while (step->scope != &block)
    step = step->scope->owner;
  unsigned segment = 0;
  for (const Node *earlier : make_range(block.steps.begin(), find(block.steps, step)))
    segment += earlier->kind == Kind::Nested ? 2 : 0;
  return segment + (step->kind == Kind::Nested ? 1 : 0);
}

bool keptByJam(const Access &first, const Access &second, const Dependence &dependence, unsigned copies,
               unsigned lag) {
  const WideInt apart = dependence.distances[0].low;
  if (apart == 0 || apart >= copies)
    return true;
  for (const auto [level, distance] : enumerate(drop_begin(dependence.distances)))
    if (const WideInt least = distance.low + (level == 0 ? apart * lag : 0); least != 0)
      return least > 0;
  const Block *common = &first.block();
  while (!common->contains(second.step))
    common = common->parent;
  return !dependence.backward || segmentOf(first.step, *common) == segmentOf(second.step, *common);
}

class Jammer {
public:
  Jammer(const Block &loop, unsigned copies, unsigned lag, Substitution &outside)
      : loop(loop), lag(lag), outside(outside), graph(outside.graph) {
    for (unsigned copy = 0; copy < copies; ++copy)
      maps.emplace_back(outside, loop);
  }

  /// Appends the jammed loop and one for the iterations that it leaves, and gives the first.
  Block &run(Block &into) {
    const auto copies = static_cast<int64_t>(maps.size());
    const Index count = outside(*loop.count);
    const Index rounds = graph.quotient(count, copies);
    Node *mask = outside(loop.owner->mask);
    Block &jammed = openCopy(loop, into, graph.both(mask, graph.atLeast(count, copies)), outside);
    jammed.count = rounds;
    jammed.facts = {rounds - 1};
    jammed.expectedRuns = loop.expectedRuns / static_cast<double>(copies);
    for (const auto [copy, map] : enumerate(maps))
      map.setCounter(loop.counter, Index::of(jammed.counter) * copies + static_cast<int64_t>(copy));
    // Each round runs by itself, inside a block that says so.
    Block &round = *graph.condition(jammed, nullptr);
    round.basesApart = true;
    fill(loop, round, {});
    for (Substitution *map : {&maps.front(), &maps.back()})
      copyFacts(loop, jammed, *map);
    jammed.steps.push_back(round.owner);
    into.steps.push_back(jammed.owner);

    const Index left = count - rounds * copies;
    if (!left.isZero()) {
      Substitution inside(outside, loop);
      Block &rest = copyIterations(
          loop, into, {rounds * copies, left, graph.both(mask, graph.atLeast(left, 1))}, {}, inside);
      rest.facts.push_back(copies - 1 - left);
      // It is part of one more round.
      rest.basesApart = true;
      rest.role = Block::Role::Remainder;
      rest.expectedRuns = static_cast<double>(copies - 1) / 2;
      jammed.expectedRuns -= rest.expectedRuns / static_cast<double>(copies);
    }
    return round;
  }

private:
  /// `active` says for each copy whether it runs in this iteration; it is empty if all do.
  void fill(const Block &source, Block &into, ArrayRef<Node *> active) {
    for (ArrayRef<Node *> rest = source.steps; !rest.empty();) {
      const ArrayRef<Node *> plain =
          rest.take_until([](const Node *step) { return step->kind == Kind::Nested; });
      for (const auto [copy, map] : enumerate(maps))
        for (Node *step : plain) {
          copyStep(*step, into, map);
          into.steps.back()->mask =
              graph.both(active.empty() ? nullptr : active[copy], into.steps.back()->mask);
        }
      if (plain.empty())
        fuse(*rest.front()->block, into);
      rest = rest.drop_front(std::max<size_t>(1, plain.size()));
    }
  }

  void fuse(const Block &inner, Block &into) {
    Block &fused = openCopy(inner, into, maps.front()(inner.owner->mask), maps.front());
    const Index count = *fused.count;
    fused.count = count + static_cast<int64_t>(lag * (maps.size() - 1));
    SmallVector<Node *, 4> active;
    for (const auto [copy, map] : enumerate(maps)) {
      const Index iteration = Index::of(fused.counter) - static_cast<int64_t>(lag * copy);
      map.setCounter(inner.counter, iteration);
      if (lag > 0)
        active.push_back(graph.both(graph.atLeast(iteration, 0), graph.atLeast(count - 1, iteration)));
      for (const Carry &carry : inner.carries) {
        const Carry &own = fused.carries[graph.carry(fused, map(carry.start), carry.value->origin)];
        map.set(carry.value, own.value);
        map.set(carry.result, own.result);
      }
    }
    fill(inner, fused, active);
    Carry *own = fused.carries.begin();
    for (const auto [copy, map] : enumerate(maps))
      for (const Carry &carry : inner.carries) {
        own->next = graph.select(active.empty() ? nullptr : active[copy], map(carry.next), own->value);
        ++own;
      }
    for (const Index &fact : inner.facts)
      if (!loop.variesIn(fact))
        fused.facts.push_back(outside(fact));
    into.steps.push_back(fused.owner);
  }

  const Block &loop;
  unsigned lag;
  Substitution &outside;
  Graph &graph;
  std::deque<Substitution> maps;
};

/// Within one round: replaces loads of what an earlier step loaded or stored, and drops stores that a later
/// one overwrites unseen. This is where the copies come to share their work.
class Forwarder {
public:
  Forwarder(Nest &nest, const Workbench &bench) : nest(nest), bench(bench) {}

  void run(Block &round) {
    forward(round);
    forEachStep(round, [this](const Node *step) {
      if (step->kind == Kind::Nested)
        forward(*step->block);
    });
    Substitution map(*nest.graph, [&](Node *node) { return map(known.lookup(node)); });
    rewriteInPlace(nest, map);
    prune(nest);
  }

private:
  bool areApart(Node &a, Node &b, Prover &prover) {
    const Access x = Access::of(a, *nest.graph);
    const Access y = Access::of(b, *nest.graph);
    if (x.base != y.base)
      return true;
    const Index gap = y.offset - x.offset;
    return !bench.aliasing.mayAlias(x.pointer(), y.pointer()) ||
           (prover.within(gap, Interval::ofSigned(nest.graph->layout.getIndexTypeSizeInBits(x.base->type))) &&
            (prover.nonNegative(gap - x.size) || prover.nonNegative(-gap - y.size)));
  }

  /// The last step before `access` with its address, if every step between that matters is apart from it.
  Node *earlierAccess(Node &access, ArrayRef<Node *> before, Prover &prover) {
    for (Node *step : reverse(before)) {
      if (step->kind == Kind::Nested || step->isBulkMemory())
        return nullptr;
      if (!step->isLoadOrStore() || (step->kind == Kind::Load && access.kind == Kind::Load && step->mask))
        continue;
      if (step->pointer() == access.pointer())
        return step->accessType() == access.accessType() && !step->mask ? step : nullptr;
      if ((step->kind == Kind::Store || access.kind == Kind::Store) && !areApart(*step, access, prover))
        return nullptr;
    }
    return nullptr;
  }

  void forward(Block &block) {
    Prover prover(*nest.graph, block, bench.budget);
    std::vector<Node *> kept;
    for (Node *step : block.steps) {
      Node *earlier = step->isLoadOrStore() && !step->mask ? earlierAccess(*step, kept, prover) : nullptr;
      if (earlier && step->kind == Kind::Load) {
        known[step] = earlier->kind == Kind::Load ? earlier : earlier->stored();
        continue;
      }
      if (earlier && earlier->kind == Kind::Store)
        erase(kept, earlier);
      kept.push_back(step);
    }
    block.steps = kept;
  }

  Nest &nest;
  const Workbench &bench;
  DenseMap<const Node *, Node *> known;
};

std::optional<Refusal> whyNotJammable(const Block &loop, unsigned lag) {
  if (loop.isInnermost())
    return refuse("it has no inner loop to jam");
  if (!loop.carries.empty())
    return refuse("it carries values from one iteration to the next");
  std::optional<Refusal> refusal;
  forEachStep(loop, [&](const Node *step) {
    if (step->kind != Kind::Nested)
      return;
    if (!step->block->count || loop.variesIn(*step->block->count) ||
        (step->mask && loop.contains(step->mask)))
      refusal = refuse("an inner loop does not run the same known number of times in each iteration");
    else if (lag > 0 && step->scope != &loop)
      refusal = refuse("only a loop with one level inside it can be skewed");
  });
  return refusal;
}

} // namespace

OrRefusal<Nest> jam(const Workbench &bench, const Block &loop, unsigned copies, unsigned lag) {
  if (std::optional<Refusal> refusal = whyNotJammable(loop, lag))
    return *refusal;
  if (rangeOf(*loop.count).high < copies)
    return refuse("it has too few iterations to jam");
  Reordering reordering(bench, loop);
  const WideInt last = copies - 1;
  if (std::optional<Refusal> refusal =
          reordering.requireAll(Interval{-last, last},
                                [&](const Access &first, const Access &second, const Dependence &dependence) {
                                  return keptByJam(first, second, dependence, copies, lag);
                                }))
    return *refusal;
  Block *round = nullptr;
  Nest nest = rebuild(bench, loop, reordering.guard, [&](Block &into, Substitution &map) {
    round = &Jammer(loop, copies, lag, map).run(into);
  });
  Forwarder(nest, bench).run(*round);
  return nest;
}

} // namespace gyre
