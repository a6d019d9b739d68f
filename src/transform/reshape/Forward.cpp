#include "transform/reshape/Rebuild.h"

#include "nest/Tidy.h"

using namespace llvm;

namespace gyre {
namespace {

bool readsLastStore(const Access &load, const Access &store, const Block &loop) {
  const std::optional<Index> stride = store.offset.slope(loop.counter);
  return !load.writes && store.writes && load.step->isLoadOrStore() && store.step->isLoadOrStore() &&
         !store.step->mask && load.base == store.base && !loop.contains(load.base) &&
         load.step->type == store.step->accessType() && stride && !stride->isZero() &&
         store.offset == load.offset + *stride && !store.offset.anySymbol([&](const Node *symbol) {
           return symbol != loop.counter && loop.contains(symbol);
         });
}

/// What the guard must test so that nothing else writes the element between the store and the next load.
std::optional<Guard> protect(const Workbench &bench, const Block &loop, ArrayRef<Access> accesses,
                             const Access &load, const Access &store) {
  Reordering reordering(bench, loop);
  for (const Access &other : accesses) {
    const bool loadIsFirst = &load < &other;
    const auto harmless = [&](const Access &, const Access &, const Dependence &dependence) {
      const Interval distance = dependence.distances.front();
      const bool loadRunsFirst = loadIsFirst != dependence.backward;
      return loadRunsFirst || distance.low > 1 ||
             (&other == &store && distance.low == 1 && distance.high == 1);
    };
    if (&other != &load &&
        reordering.require(loadIsFirst ? load : other, loadIsFirst ? other : load, Interval{-1, 1}, harmless))
      return std::nullopt;
  }
  return reordering.guard;
}

/// A copy of the nest in which the loop's first iteration is a block of its own, and the rest a loop.
std::pair<Nest, Block *> rebuildPeeled(const Workbench &bench, const Block &loop, const Guard &guard,
                                       Block *&first) {
  Block *rest = nullptr;
  const Nest nest = rebuild(bench, loop, guard, [&](Block &into, Substitution &map) {
    SmallVector<Node *, 4> state = startsOf(loop, map);
    Node *mask = map(loop.owner->mask);
    const Index left = map(*loop.count) - 1;
    Substitution once(map, loop);
    first = &copyIterations(loop, into, {0, 1, mask}, state, once);
    first->expectedRuns = 1;
    Substitution later(map, loop);
    rest = &copyIterations(loop, into, {1, left, map.graph.both(mask, map.graph.atLeast(left, 1))}, state,
                           later);
    setResults(loop, state, map);
  });
  return {nest, rest};
}

} // namespace

// The first iteration's value is loaded just before the loop, as that iteration would have. If it might not
// have, it runs by itself, and gives the next one its value.
OrRefusal<Nest> forward(const Workbench &bench, const Block &loop) {
  if (any_of(loop.steps, [](const Node *step) { return step->kind == Kind::Nested; }))
    return refuse("it is not an innermost loop");
  const SmallVector<Access, 8> accesses = accessesIn(loop, *bench.nest.graph);
  const auto positionOf = [&](const Access &access) {
    return find(loop.steps, access.step) - loop.steps.begin();
  };
  SmallVector<std::pair<size_t, size_t>, 2> pairs;
  Guard guard;
  for (const Access &load : accesses) {
    const auto *store =
        find_if(accesses, [&](const Access &other) { return readsLastStore(load, other, loop); });
    if (const std::optional<Guard> own =
            store == accesses.end() ? std::nullopt : protect(bench, loop, accesses, load, *store)) {
      guard.add(*own);
      pairs.emplace_back(positionOf(load), positionOf(*store));
    }
  }
  if (pairs.empty() || !loop.isLoop())
    return refuse("no load of it is sure to read what the iteration before stored");

  const bool peels = any_of(pairs, [&](const auto &pair) { return loop.steps[pair.first]->mask; });
  Block *peeled = nullptr;
  auto [nest, copy] = peels ? rebuildPeeled(bench, loop, guard, peeled) : rebuildWithCopy(bench, loop, guard);
  Graph &graph = *nest.graph;
  Substitution atFirst(graph);
  atFirst.setCounter(copy->counter, 0);
  Substitution map(graph);
  for (const auto &[loadAt, storeAt] : pairs) {
    const Node *load = copy->steps[loadAt];
    Node *first = nullptr;
    if (peeled) {
      Carry &passed = peeled->carries[graph.carry(*peeled, graph.poison(load->type))];
      passed.next = peeled->steps[storeAt]->stored();
      first = passed.result;
    } else {
      first = graph.stepLike(*load, *copy->parent, load->type, {atFirst(load->pointer())}, copy->owner->mask);
      copy->parent->steps.insert(find(copy->parent->steps, copy->owner), first);
    }
    Carry &carry = copy->carries[graph.carry(*copy, first, load->origin)];
    carry.next = copy->steps[storeAt]->stored();
    map.set(load, carry.value);
  }
  rewriteInPlace(nest, map);
  prune(nest);
  return nest;
}

} // namespace gyre
