// Strip-mining, and the cut that leaves a rectangle in each strip of a triangle. Neither changes the order.
#include "transform/reshape/Rebuild.h"

#include "nest/Counts.h"
#include "nest/Ranges.h"
#include "nest/Simplify.h"
#include "nest/Tidy.h"

using namespace llvm;

namespace gyre {
namespace {

/// `i / divisor` or `i % divisor`, where i is the counter plus a multiple of the divisor.
struct Digit {
  int64_t divisor;
  bool isRemainder;
  /// i less the counter, over the divisor.
  Index quotientAtFirst;
};

std::optional<Digit> digitOf(Node *node, const Block &loop, Forms &forms) {
  constexpr int64_t largestDivisor = 64;
  const APInt *number =
      node->kind == Kind::Op && Instruction::isBinaryOp(node->operation.opcode) && loop.contains(node)
          ? node->operands[1]->integer()
          : nullptr;
  if (!number || number->ugt(largestDivisor))
    return std::nullopt;
  const bool masks = node->is(Instruction::And) && number->isMask() && !number->isNegative();
  const bool shifts = node->is(Instruction::LShr) && number->ule(Log2_64(largestDivisor));
  if (!masks && !shifts && !node->is(Instruction::URem) && !node->is(Instruction::UDiv))
    return std::nullopt;
  const auto value = static_cast<int64_t>(number->getZExtValue());
  const int64_t divisor = shifts ? int64_t{1} << value : value + (masks ? 1 : 0);
  const std::optional<Form> form =
      forms.read(node->operands[0], masks ? Reading::Modular : Reading::Unsigned, loop);
  if (!form || divisor < 2 || !form->index.exact())
    return std::nullopt;
  const Index::Division start = (form->index - Index::of(loop.counter)).dividedBy(divisor);
  if (!start.remainder.isZero() || loop.variesIn(start.quotient))
    return std::nullopt;
  return Digit{divisor, masks || node->is(Instruction::URem), start.quotient};
}

} // namespace

std::optional<unsigned> runOfEqualAddresses(const Nest &nest, const Block &loop, Budget &budget) {
  Forms forms(nest, Forms::Outlook::Certain, budget);
  std::optional<unsigned> run;
  SmallPtrSet<Node *, 16> seen;
  for (const Node *step : loop.steps)
    if (step->kind == Kind::Store)
      visitValues(step->pointer(), seen, [&](Node *node) {
        if (const std::optional<Digit> digit = digitOf(node, loop, forms); digit && !digit->isRemainder)
          run = digit->divisor;
        return loop.contains(node);
      });
  return run;
}

OrRefusal<Nest> strip(const Workbench &bench, const Block &loop, unsigned size) {
  if (rangeOf(*loop.count).high <= size)
    return refuse("it is no longer than one strip");
  Forms forms(bench.nest, Forms::Outlook::Certain, bench.budget);
  Nest nest = rebuild(bench, loop, {}, [&](Block &into, Substitution &map) {
    Graph &graph = map.graph;
    const Index count = map(*loop.count);
    const Index rounds = graph.quotient(count, size);
    Node *mask = map(loop.owner->mask);
    Block &strips = openCopy(loop, into, graph.both(mask, graph.atLeast(count, size)), map);
    strips.count = rounds;
    strips.facts = {rounds - 1, count - rounds * size};
    strips.role = Block::Role::Remainder;
    const Index left = count - rounds * size;
    const double expectedLeft = left.isZero() ? 0 : std::min(loop.expectedRuns, size - 1.0) / 2;
    strips.expectedRuns = (loop.expectedRuns - expectedLeft) / size;
    SmallVector<Node *, 4> state = startsOf(loop, map);
    for (Node *&value : state)
      value = strips.carries[graph.carry(strips, value)].value;

    // Within the strip of this number, quotients are fixed and remainders do not wrap.
    const auto digitIn = [&](const Index &number, Node *node, Substitution &within) -> Node * {
      const std::optional<Digit> digit = digitOf(node, loop, forms);
      if (!digit || digit->divisor != size)
        return nullptr;
      return graph.index(digit->isRemainder ? within(Index::of(loop.counter)) - number * size
                                            : map(digit->quotientAtFirst) + number,
                         node->type);
    };
    const Index number = Index::of(strips.counter);
    Substitution inside(map, loop, [&](Node *node) { return digitIn(number, node, inside); });
    copyIterations(loop, strips, {number * size, size}, state, inside).expectedRuns = size;
    for (const auto [carry, value] : zip_equal(strips.carries, state)) {
      carry.next = value;
      value = carry.result;
    }
    into.steps.push_back(strips.owner);

    if (!left.isZero()) {
      Substitution last(map, loop, [&](Node *node) { return digitIn(rounds, node, last); });
      Block &rest = copyIterations(
          loop, into, {rounds * size, left, graph.both(mask, graph.atLeast(left, 1))}, state, last);
      rest.facts.push_back(size - 1 - left);
      rest.role = Block::Role::Remainder;
      rest.expectedRuns = expectedLeft;
    }
    setResults(loop, state, map);
  });
  indexAgain(nest, bench.budget);
  prune(nest);
  return nest;
}

const Block *growingLoopIn(const Block &loop) {
  const auto step = find_if(loop.steps, [](const Node *each) { return each->kind == Kind::Nested; });
  const Block *inner = step == loop.steps.end() ? nullptr : (*step)->block;
  if (!inner || !inner->count || inner->count->anySymbol([](const Node *symbol) { return symbol->mask; }))
    return nullptr;
  const std::optional<int64_t> growth = inner->count->slope(loop.counter).value_or(0).asConstant();
  return growth > 0 && !loop.variesIn(inner->count->substitute(loop.counter, 0)) ? inner : nullptr;
}

OrRefusal<Nest> cutCorner(const Workbench &bench, const Block &loop) {
  Graph &graph = *bench.nest.graph;
  const Block *inner = growingLoopIn(loop);
  if (!inner)
    return refuse("its first inner loop does not grow with it");
  const Index shortest = inner->count->substitute(loop.counter, 0);
  Prover prover(graph, loop, bench.budget);
  Assumptions assumed;
  if (!prover.requireRepresentable(shortest, assumed))
    return refuse("the count of its inner loop could overflow");
  Guard guard;
  guard.add(assumed);
  // Where the rectangle is not empty, the inner loop's zero-trip test is the same for all its rows.
  Block &inRectangle = *graph.condition(*inner->parent, nullptr);
  inRectangle.facts = {shortest - 1};
  Node *wide = nullptr;
  for (const Literal literal : conjuncts(inner->owner->mask))
    if (!alwaysHolds(bench.nest, literal, inRectangle, bench.budget))
      wide = graph.both(wide, graph.holds(literal));
  wide = graph.both(wide, graph.atLeast(shortest, 1));
  const Index done = prover.nonNegative(shortest) ? shortest : graph.maximum(shortest, 0);
  const double corner = std::min(loop.expectedRuns, inner->expectedRuns) / 2;

  return rebuild(bench, loop, guard, [&](Block &into, Substitution &map) {
    copyStep(*loop.owner, into, map, [&](const Node &step, Block &around) {
      if (&step != inner->owner)
        return false;
      SmallVector<Node *, 4> state = startsOf(*inner, map);
      Substitution first(map, *inner);
      copyIterations(*inner, around, {0, map(shortest), map(wide)}, state, first).expectedRuns -= corner;
      Substitution second(map, *inner);
      const Index left = map(*inner->count - done);
      Block &rest = copyIterations(*inner, around,
                                   {map(done), left, graph.both(map(step.mask), graph.atLeast(left, 1))},
                                   state, second);
      rest.role = Block::Role::Remainder;
      rest.expectedRuns = corner;
      setResults(*inner, state, map);
      return true;
    });
  });
}

} // namespace gyre
