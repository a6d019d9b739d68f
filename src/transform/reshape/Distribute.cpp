#include "transform/reshape/Rebuild.h"

using namespace llvm;

namespace gyre {
std::optional<Refusal> whyNotDistributable(const Block &loop) {
  if (!loop.carries.empty())
    return refuse("it carries values from one iteration to the next");
  if (any_of(loopsIn(*loop.owner->block), [](const Block *inner) { return !inner->count; }))
    return refuse("it holds a loop that is not known to end");
  return std::nullopt;
}

// The body is cut before and after its inner loops, wherever no value crosses the cut and no dependence
// crosses it backward.
OrRefusal<Nest> distribute(const Workbench &bench, const Block &loop) {
  if (std::optional<Refusal> refusal = whyNotDistributable(loop))
    return *refusal;
  const size_t size = loop.steps.size();
  const auto isLoop = [&](size_t position) { return loop.steps[position]->kind == Kind::Nested; };
  // Whether a new loop starts at each position.
  SmallVector<bool> starts = map_to_vector(
      seq(size), [&](size_t position) { return position > 0 && (isLoop(position) || isLoop(position - 1)); });
  const auto join = [&](size_t first, size_t last) {
    std::fill(starts.begin() + first + 1, starts.begin() + last + 1, false);
  };
  for (const auto [position, step] : enumerate(loop.steps)) {
    SmallPtrSet<Node *, 16> seen;
    forEachInput(*step, [&, user = position](Node *input) {
      visitValues(input, seen, [&](const Node *node) {
        join(positionOf(node, loop).value_or(user), user);
        return loop.contains(node);
      });
    });
  }

  Guard guard;
  const SmallVector<Access, 8> accesses = accessesIn(loop, *bench.nest.graph);
  for (const Access &second : accesses)
    for (const Access &first : make_range(accesses.begin(), &second)) {
      const size_t from = *positionOf(first.step, loop);
      const size_t to = *positionOf(second.step, loop);
      if (!is_contained(ArrayRef(starts).slice(from + 1, to - from), true))
        continue;
      Reordering reordering(bench, loop);
      if (reordering.requireForward(first, second))
        join(from, to);
      else
        guard.add(reordering.guard);
    }
  if (!is_contained(starts, true))
    return refuse("all its parts depend on each other");

  return rebuild(bench, loop, guard, [&](Block &into, Substitution &map) {
    for (size_t position = 0; position < size;) {
      Substitution inside(map, loop);
      Block &copy = openCopy(loop, into, map(loop.owner->mask), map);
      inside.setCounter(loop.counter, Index::of(copy.counter));
      do
        copyStep(*loop.steps[position++], copy, inside);
      while (position < size && !starts[position]);
      copyFacts(loop, copy, inside);
      into.steps.push_back(copy.owner);
    }
  });
}

} // namespace gyre
