// Distribution with scalar expansion: values that cross the cut wait in scratch space, an array for each.
#include "transform/reshape/Rebuild.h"

#include "nest/Ranges.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr int64_t largestScratch = 1024;

/// The values of the steps before `cut` that the steps after it read.
SmallSetVector<Node *, 4> valuesCrossing(const Block &loop, size_t cut) {
  SmallSetVector<Node *, 4> crossing;
  SmallPtrSet<Node *, 16> seen;
  for (const Node *step : drop_begin(loop.steps, cut))
    forEachInput(*step, [&](Node *input) {
      visitValues(input, seen, [&](Node *node) {
        if (positionOf(node, loop).value_or(cut) < cut)
          crossing.insert(node);
        return loop.contains(node);
      });
    });
  return crossing;
}

} // namespace

OrRefusal<Nest> expand(const Workbench &bench, const Block &loop) {
  Graph &graph = *bench.nest.graph;
  const size_t cut = find_if(loop.steps, [](const Node *step) { return step->kind == Kind::Nested; }) -
                     loop.steps.begin() + 1;
  if (cut >= loop.steps.size())
    return refuse("nothing follows an inner loop of it");
  if (std::optional<Refusal> refusal = whyNotDistributable(loop))
    return *refusal;
  const SmallSetVector<Node *, 4> crossing = valuesCrossing(loop, cut);
  const WideInt most = rangeOf(*loop.count).high;
  int64_t bytes = 0;
  for (const Node *value : crossing)
    bytes += graph.sizeOf(value->type);
  if (bytes > 0 && (bench.machine.core.cacheBytes == 0 || most > largestScratch / bytes))
    return refuse("its values would need too much of the stack");

  Reordering reordering(bench, loop);
  const SmallVector<Access, 8> accesses = accessesIn(loop, graph);
  for (const Access &second : accesses)
    for (const Access &first : make_range(accesses.begin(), &second))
      if (positionOf(first.step, loop) < cut && positionOf(second.step, loop) >= cut)
        if (std::optional<Refusal> refusal = reordering.requireForward(first, second))
          return *refusal;

  return rebuild(bench, loop, reordering.guard, [&](Block &into, Substitution &map) {
    const auto access = [&](Kind kind, const Node &value, Block &part, Node *stored) {
      const int64_t size = graph.sizeOf(value.type);
      SmallVector<Node *, 2> operands{graph.address(
          graph.scratch(static_cast<int64_t>(most) * size, value.id), Index::of(part.counter) * size)};
      if (stored)
        operands.push_back(stored);
      Node *step =
          graph.step(kind, part, stored ? Type::getVoidTy(graph.context) : value.type, operands, nullptr);
      step->alignment = commonAlignment(scratchAlignment, size);
      step->origin = loop.origin->getHeader()->getTerminator();
      part.steps.push_back(step);
      return step;
    };
    for (const bool isFirst : {true, false}) {
      Substitution inside(map, loop);
      Block &part = openCopy(loop, into, map(loop.owner->mask), map);
      inside.setCounter(loop.counter, Index::of(part.counter));
      if (!isFirst)
        for (const Node *value : crossing)
          inside.set(value, access(Kind::Load, *value, part, nullptr));
      for (Node *step : isFirst ? ArrayRef(loop.steps).take_front(cut) : ArrayRef(loop.steps).drop_front(cut))
        copyStep(*step, part, inside);
      if (isFirst)
        for (Node *value : crossing)
          access(Kind::Store, *value, part, inside(value));
      copyFacts(loop, part, inside);
      into.steps.push_back(part.owner);
    }
  });
}

} // namespace gyre
