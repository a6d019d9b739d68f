// An index such as `(head + i) & mask` or `i % n` rises by one until it wraps. The loop becomes a loop over
// such laps, around a loop in which the index is plain.
#include "transform/reshape/Rebuild.h"

#include "nest/Forms.h"
#include "nest/Simplify.h"
#include "nest/Tidy.h"

using namespace llvm;

namespace gyre {
namespace {

/// Shorter laps would cost more than they gain.
constexpr int64_t shortestLap = 32;

struct Wrap {
  Node *node;
  /// The index's values are below this.
  Index period;
  Assumptions needs;
};

std::optional<Wrap> wrapOf(Node *node, const Block &loop, Forms &forms, Graph &graph) {
  const bool masks = node->is(Instruction::And);
  if ((!masks && node->operation.opcode != Instruction::URem &&
       node->operation.opcode != Instruction::SRem) ||
      node->mask || node->bits() > 64)
    return std::nullopt;
  const bool swapped = masks && loop.contains(node->operands[1]);
  Node *limit = node->operands[swapped ? 0 : 1];
  // A mask is indifferent to wrapping at the type's end, since its period divides that.
  const Reading reading = node->operation.opcode == Instruction::SRem ? Reading::Signed : Reading::Unsigned;
  const std::optional<Form> rising =
      forms.read(node->operands[swapped ? 1 : 0], masks ? Reading::Modular : reading, loop);
  if (loop.contains(limit) || !rising || loop.variesIn(rising->index - Index::of(loop.counter)))
    return std::nullopt;
  const Index period = symbolOrConstant(limit) + (masks ? 1 : 0);
  Wrap wrap{node, period, rising->needs};
  wrap.needs.append(
      {Assumption::nonNegative(period - shortestLap), Assumption::nonNegative(INT32_MAX - period)});
  if (masks)
    wrap.needs.push_back(Assumption::holds(graph.compare(
        CmpInst::ICMP_EQ, graph.binary(Instruction::And, limit, graph.index(period, limit->type)),
        graph.integer(limit->type, 0))));
  else
    wrap.needs.push_back(Assumption::nonNegative(rising->index));
  return wrap;
}

std::optional<Wrap> findWrap(const Workbench &bench, const Block &loop) {
  Forms forms(bench.nest, Forms::Outlook::Hopeful, bench.budget);
  std::optional<Wrap> found;
  SmallPtrSet<Node *, 16> seen;
  for (const Node *step : loop.steps)
    if (step->isLoadOrStore() && !step->mask)
      visitValues(step->pointer(), seen, [&](Node *node) {
        if (!found && loop.contains(node))
          found = wrapOf(node, loop, forms, *bench.nest.graph);
        return !found && loop.contains(node);
      });
  return found;
}

} // namespace

OrRefusal<Nest> splitIntoLaps(const Workbench &bench, const Block &loop) {
  const std::optional<Wrap> wrap = loop.isInnermost() ? findWrap(bench, loop) : std::nullopt;
  const std::optional<Assumptions> assumed =
      wrap ? testable(wrap->needs, loop, *bench.nest.graph, bench.budget) : std::nullopt;
  if (!assumed)
    return refuse("it has no index that wraps at long intervals");
  Guard guard;
  guard.add(*assumed);
  Nest nest = rebuild(bench, loop, guard, [&](Block &into, Substitution &map) {
    Graph &graph = map.graph;
    const Index count = map(*loop.count);
    const Index period = map(wrap->period);
    Block &laps = openCopy(loop, into, map(loop.owner->mask), map);
    laps.count.reset();
    laps.role = Block::Role::Remainder;
    laps.expectedRuns = 2;
    SmallVector<Node *, 4> state = startsOf(loop, map);
    for (Node *&value : state)
      value = laps.carries[graph.carry(laps, value)].value;
    const size_t position = graph.carry(laps, graph.index(0));
    const Index done = Index::of(laps.carries[position].value);

    Substitution atStart(map, loop);
    atStart.setCounter(loop.counter, done);

    Node *first = graph.step(Kind::Effect, laps, wrap->node->type, atStart(wrap->node->operands), nullptr);
    first->operation = wrap->node->operation;
    first->origin = wrap->node->origin;
    laps.steps.push_back(first);
    const Index length = symbolOrConstant(
        graph.intrinsic(Intrinsic::smin, graph.countType(),
                        {graph.index(count - done), graph.index(period - Index::of(first))}));
    laps.spans = {{done.asSymbol(), 0, count - 1}, {first, 0, period - 1}, {length.asSymbol(), 1, period}};

    Substitution inside(map, loop, [&](Node *node) {
      return node == wrap->node
                 ? graph.index(Index::of(first) + inside(Index::of(loop.counter)) - done, node->type)
                 : nullptr;
    });
    const auto skipWrap = [&](const Node &step, Block &) { return &step == wrap->node; };
    Block &lap = copyIterations(loop, laps, {done, length}, state, inside, skipWrap);
    lap.expectedRuns = loop.expectedRuns / laps.expectedRuns;
    lap.facts.append(
        {Index::of(first), period - 1 - Index::of(first) - Index::of(lap.counter), INT32_MAX - period, done});
    for (const auto [carry, value] : zip(laps.carries, state)) {
      carry.next = value;
      value = carry.result;
    }
    laps.carries[position].next = graph.index(done + length);
    laps.repeat = graph.atLeast(count - 1, done + length);
    into.steps.push_back(laps.owner);
    setResults(loop, state, map);
  });
  indexAgain(nest, bench.budget);
  prune(nest);
  return nest;
}

} // namespace gyre
