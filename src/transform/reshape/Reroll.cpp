#include "transform/reshape/Rebuild.h"

#include "nest/Ranges.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr size_t mostCopies = 32;

/// The bytes that an access moves from one copy to the next.
std::optional<int64_t> strideOfCopy(const Node &access, const Block &loop, size_t copies) {
  const Node *address = access.pointer();
  if (address->kind != Kind::Address || !address->index.uses(loop.counter))
    return 0;
  const std::optional<int64_t> whole = address->index.slope(loop.counter).value_or(0).asConstant();
  return whole && *whole % static_cast<int64_t>(copies) == 0
             ? std::optional(*whole / static_cast<int64_t>(copies))
             : std::nullopt;
}

/// Whether the body is `copies` times the same steps, with only their addresses advancing, and evenly.
bool repeats(const Block &loop, size_t copies, Graph &graph) {
  const size_t length = loop.steps.size() / copies;
  for (const size_t copy : seq(size_t{1}, copies)) {
    bool usesCounter = false;
    Substitution shift(graph, [&](Node *node) -> Node * {
      usesCounter |= is_contained(node->operands, loop.counter);
      return nullptr;
    });
    for (const size_t position : seq(length)) {
      Node *first = loop.steps[position];
      Node *later = loop.steps[(copy * length) + position];
      const std::optional<int64_t> stride =
          first->isLoadOrStore() ? strideOfCopy(*first, loop, copies) : std::nullopt;
      if (!stride || later->kind != first->kind || later->type != first->type ||
          shift(first->mask) != later->mask ||
          (first->kind == Kind::Store && shift(first->stored()) != later->stored()))
        return false;
      const Access access = Access::of(*first, graph);
      const Index moved = access.offset.substitute([&](Node *symbol) {
        return symbol == loop.counter ? Index::of(symbol) : shift(Index::of(symbol));
      });
      if (graph.address(shift(access.base), moved + (*stride * static_cast<int64_t>(copy))) !=
              later->pointer() ||
          usesCounter)
        return false;
      shift.set(first, later);
    }
  }
  return true;
}

} // namespace

// The new loop does the same steps in the same order.
OrRefusal<Nest> reroll(const Workbench &bench, const Block &loop) {
  Graph &graph = *bench.nest.graph;
  const size_t size = loop.steps.size();
  size_t copies = loop.carries.empty() && loop.isInnermost() ? std::min(size, mostCopies) : 0;
  while (copies > 1 && (size % copies != 0 || !repeats(loop, copies, graph)))
    --copies;
  if (copies < 2)
    return refuse("its body is not several copies of one");
  return rebuild(bench, loop, {}, [&](Block &into, Substitution &map) {
    Block &rolled = openCopy(loop, into, map(loop.owner->mask), map);
    rolled.count = *rolled.count * static_cast<int64_t>(copies);
    rolled.facts = {*rolled.count - 1};
    rolled.expectedRuns *= static_cast<double>(copies);
    Substitution inside(map, loop);
    inside.setCounter(loop.counter, 0);
    const size_t length = size / copies;
    for (const size_t position : seq(length)) {
      Node &step = *loop.steps[position];
      copyStep(step, rolled, inside);
      Node &copy = *rolled.steps.back();
      const Access first = Access::of(copy, graph);
      copy.operands[0] = graph.address(first.base, first.offset + Index::of(rolled.counter) *
                                                                      *strideOfCopy(step, loop, copies));
      for (size_t later = position + length; later < size; later += length)
        copy.standFor(*loop.steps[later]);
    }
    into.steps.push_back(rolled.owner);
  });
}

} // namespace gyre
