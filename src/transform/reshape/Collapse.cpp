// Rows that follow each other without a gap are one long row. The order does not change.
#include "transform/reshape/Rebuild.h"

#include "nest/Prover.h"

using namespace llvm;

namespace gyre {
namespace {

/// Whether the two counters are only ever used as `outer * count + inner`.
bool countsOnlyElements(const Block &outer, const Block &inner) {
  const Index column = Index::of(inner.counter) - *inner.count * Index::of(outer.counter);
  bool only = true;
  SmallPtrSet<Node *, 32> seen;
  forEachInput(*inner.owner, [&](Node *input) {
    visitValues(input, seen, [&](const Node *node) {
      only &= !node->index.substitute(inner.counter, column).uses(outer.counter);
      return outer.contains(node);
    });
  });
  return only;
}

/// Whether each value that either loop carries passes from the end of one row to the start of the next.
bool carriesAcrossRows(const Block &outer, const Block &inner) {
  SmallPtrSet<Node *, 32> read;
  const auto note = [&](Node *input) {
    visitValues(input, read, [&](const Node *node) { return outer.contains(node); });
  };
  for (const Node *step : inner.steps)
    forEachInput(*step, note);
  for (const Carry &carry : inner.carries)
    note(carry.next);
  return outer.carries.size() == inner.carries.size() && all_of(outer.carries, [&](const Carry &carry) {
           return carry.next->kind == Kind::Result && inner.carryOf(carry.next).start == carry.value &&
                  !read.contains(carry.value);
         });
}

} // namespace

OrRefusal<Nest> collapse(const Workbench &bench, const Block &outer) {
  const Block *inner = outer.steps.size() == 1 ? outer.steps.front()->block : nullptr;
  if (!inner || !inner->count || outer.variesIn(*inner->count) ||
      (inner->owner->mask && outer.contains(inner->owner->mask)) ||
      any_of(inner->steps, [](const Node *step) { return step->kind == Kind::Nested; }) ||
      any_of(outer.carries, [&](const Carry &carry) { return carry.next->block != inner; }))
    return refuse("it does not hold just one rectangular innermost loop");
  if (!carriesAcrossRows(outer, *inner) || !countsOnlyElements(outer, *inner))
    return refuse("its rows do not follow each other without a gap");
  const Index count = *outer.count * *inner->count;
  Assumptions assumed;
  if (!Prover(*bench.nest.graph, *inner, bench.budget).requireRepresentable(count, assumed))
    return refuse("the count of its elements could overflow");
  Guard guard;
  guard.add(assumed);
  return rebuild(bench, outer, guard, [&](Block &into, Substitution &map) {
    Graph &graph = map.graph;
    Block &flat = openCopy(*inner, into, graph.both(map(outer.owner->mask), map(inner->owner->mask)), map);
    flat.count = map(count);
    flat.basesApart = outer.basesApart;
    flat.facts = {*flat.count - 1};
    flat.expectedRuns *= outer.expectedRuns;
    for (const Index &fact : concat<const Index>(outer.facts, inner->facts))
      if (!outer.variesIn(fact))
        flat.facts.push_back(map(fact));
    Substitution inside(map, outer);
    inside.setCounter(outer.counter, 0);
    inside.setCounter(inner->counter, Index::of(flat.counter));
    for (const Carry &carry : outer.carries) {
      const Carry &own = flat.carries[graph.carry(flat, map(carry.start), carry.value->origin)];
      inside.set(inner->carryOf(carry.next).value, own.value);
      map.set(carry.result, own.result);
    }
    for (Node *step : inner->steps)
      copyStep(*step, flat, inside);
    for (const auto [carry, own] : zip_equal(outer.carries, flat.carries))
      own.next = inside(inner->carryOf(carry.next).next);
    into.steps.push_back(flat.owner);
  });
}

} // namespace gyre
