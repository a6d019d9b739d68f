#include "transform/reshape/Rebuild.h"

using namespace llvm;

namespace gyre {

const Block *perfectlyNested(const Block &outer) {
  if (!outer.count || !outer.carries.empty() || outer.steps.empty() ||
      outer.steps.back()->kind != Kind::Nested ||
      any_of(drop_end(outer.steps), [](const Node *step) { return step->kind != Kind::Load; }))
    return nullptr;
  const Block &inner = *outer.steps.back()->block;
  const bool rectangular = inner.isLoop() && inner.count && !outer.variesIn(*inner.count) &&
                           (!inner.owner->mask || !outer.contains(inner.owner->mask));
  return rectangular && inner.carries.empty() ? &inner : nullptr;
}

// Loads that stand before the inner loop sink into it, so nothing may write what they read. For the rest, the
// swap reverses exactly the dependences that go forward in the outer loop and backward in the inner one.
OrRefusal<Nest> interchange(const Workbench &bench, const Block &outer) {
  const Block *inner = perfectlyNested(outer);
  if (!inner)
    return refuse("it holds more than one rectangular loop without carried values");
  if (any_of(loopsIn(*outer.steps.back()->block), [](const Block *loop) { return !loop->count; }))
    return refuse("it holds a loop that is not known to end");
  Reordering reordering(bench, outer);
  if (std::optional<Refusal> refusal = reordering.requireAll(
          std::nullopt, [&](const Access &first, const Access &, const Dependence &dependence) {
            return &first.block() != &outer &&
                   (dependence.distances[0].low == 0 || dependence.distances[1].low >= 0);
          }))
    return *refusal;
  return rebuild(bench, outer, reordering.guard, [&](Block &into, Substitution &map) {
    Block &newOuter =
        openCopy(*inner, into, map.graph.both(map(outer.owner->mask), map(inner->owner->mask)), map);
    Block &newInner = openCopy(outer, newOuter, nullptr, map);
    newOuter.basesApart = true;
    map.setCounter(inner->counter, Index::of(newOuter.counter));
    map.setCounter(outer.counter, Index::of(newInner.counter));
    for (Node *step : concat<Node *const>(ArrayRef(outer.steps).drop_back(), inner->steps))
      copyStep(*step, newInner, map);
    copyFacts(outer, newInner, map);
    copyFacts(*inner, newInner, map);
    copy_if(newInner.facts, std::back_inserter(newOuter.facts),
            [&](const Index &fact) { return !newOuter.variesIn(fact); });
    newOuter.steps.push_back(newInner.owner);
    into.steps.push_back(newOuter.owner);
  });
}

} // namespace gyre
