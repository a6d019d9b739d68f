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

/// Appends a load of the iteration's element in the array for `value`, or with `stored`, a store.
Node *accessScratch(const Node &value, int64_t elements, Block &loop, Node *stored, Graph &graph) {
  const int64_t size = graph.sizeOf(value.type);
  Node *address = graph.address(graph.scratch(elements * size, value.id), Index::of(loop.counter) * size);
  Node *step = stored
                   ? graph.step(Kind::Store, loop, Type::getVoidTy(graph.context), {address, stored}, nullptr)
                   : graph.step(Kind::Load, loop, value.type, {address}, nullptr);
  step->alignment = commonAlignment(scratchAlignment, size);
  step->origin = loop.origin->getHeader()->getTerminator();
  loop.steps.push_back(step);
  return step;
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
    const auto part = [&](ArrayRef<Node *> steps, ArrayRef<Node *> taken, ArrayRef<Node *> given) {
      Substitution inside(map, loop);
      Block &copy = openCopy(loop, into, map(loop.owner->mask), map);
      inside.setCounter(loop.counter, Index::of(copy.counter));
      for (const Node *value : taken)
        inside.set(value, accessScratch(*value, static_cast<int64_t>(most), copy, nullptr, graph));
      for (Node *step : steps)
        copyStep(*step, copy, inside);
      for (Node *value : given)
        accessScratch(*value, static_cast<int64_t>(most), copy, inside(value), graph);
      copyFacts(loop, copy, inside);
      into.steps.push_back(copy.owner);
    };
    part(ArrayRef(loop.steps).take_front(cut), {}, crossing.getArrayRef());
    part(ArrayRef(loop.steps).drop_front(cut), crossing.getArrayRef(), {});
  });
}

} // namespace gyre
