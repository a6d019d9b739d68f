#include "transform/reshape/Rebuild.h"

#include "nest/Tidy.h"

using namespace llvm;

namespace gyre {
namespace {

bool readsLastStore(const Access &load, const Access &store, const Block &loop) {
  const auto isPlain = [&](const Access &access) {
    return access.step->isLoadOrStore() && !access.step->mask;
  };
  const std::optional<Index> stride = store.offset.slope(loop.counter);
  return !load.writes && store.writes && isPlain(load) && isPlain(store) && load.base == store.base &&
         !loop.contains(load.base) && load.step->type == store.step->accessType() && stride &&
         !stride->isZero() && store.offset == load.offset + *stride &&
         !store.offset.anySymbol(
             [&](const Node *symbol) { return symbol != loop.counter && loop.contains(symbol); });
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

} // namespace

// The first iteration's value is loaded just before the loop, as that iteration would have.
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
  if (pairs.empty())
    return refuse("no load of it is sure to read what the iteration before stored");

  auto [nest, copy] = rebuildWithCopy(bench, loop, guard);
  Graph &graph = *nest.graph;
  Substitution atFirst(graph);
  atFirst.setCounter(copy->counter, 0);
  Substitution map(graph);
  for (const auto &[loadAt, storeAt] : pairs) {
    const Node *load = copy->steps[loadAt];
    Node *first =
        graph.stepLike(*load, *copy->parent, load->type, {atFirst(load->pointer())}, copy->owner->mask);
    copy->parent->steps.insert(find(copy->parent->steps, copy->owner), first);
    Carry &carry = copy->carries[graph.carry(*copy, first, load->origin)];
    carry.next = copy->steps[storeAt]->stored();
    map.set(load, carry.value);
  }
  rewriteInPlace(nest, map);
  prune(nest);
  return nest;
}

} // namespace gyre
