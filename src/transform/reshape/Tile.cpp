#include "transform/reshape/Rebuild.h"

#include "nest/Ranges.h"

using namespace llvm;

namespace gyre {

// The strips run in order, so the only dependences reversed are those that an enclosing loop carries and
// that go backward in the tiled one.
OrRefusal<Nest> tile(const Workbench &bench, const Block &loop, unsigned size) {
  Graph &graph = *bench.nest.graph;
  const Block *top = &loop;
  Node *mask = loop.owner->mask;
  const auto isFixedIn = [&](const Block &around) {
    return !around.variesIn(*loop.count) && (!mask || !around.contains(mask));
  };
  while (top->parent->isLoop() && perfectlyNested(*top->parent) == top && top->parent->steps.size() == 1 &&
         isFixedIn(*top->parent)) {
    top = top->parent;
    mask = graph.both(top->owner->mask, mask);
  }
  if (top == &loop || any_of(loopsIn(*loop.owner->block), [](const Block *inner) { return !inner->count; }))
    return refuse("it is not perfectly nested in a loop that it could be tiled around");
  if (rangeOf(*loop.count).high <= size)
    return refuse("it is no longer than one tile");
  const unsigned level = loop.depth - top->depth;
  Reordering reordering(bench, *top);
  if (std::optional<Refusal> refusal = reordering.requireAll(
          std::nullopt, [&](const Access &, const Access &, const Dependence &dependence) {
            return dependence.distances[level].low >= 0;
          }))
    return *refusal;

  return rebuild(bench, *top, reordering.guard, [&](Block &into, Substitution &map) {
    const Index count = map(*loop.count);
    Block &strips = openCopy(loop, into, map(mask), map);
    strips.count = graph.quotient(count - 1, size) + 1;
    strips.role = Block::Role::Remainder;
    strips.basesApart = true;
    strips.expectedRuns = std::max(1.0, loop.expectedRuns / size);
    const Index first = Index::of(strips.counter) * size;
    strips.facts = {count - 1 - first};
    copyStep(*top->owner, strips, map, [&](const Node &step, Block &around) {
      if (&step != loop.owner)
        return false;
      Substitution inside(map, loop);
      copyIterations(loop, around, {first, graph.minimum(count - first, size)}, {}, inside).expectedRuns =
          loop.expectedRuns / strips.expectedRuns;
      return true;
    });
    into.steps.push_back(strips.owner);
  });
}

} // namespace gyre
