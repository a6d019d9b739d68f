#include "nest/Tallies.h"

#include "nest/Ranges.h"
#include "nest/Rewrite.h"

#include <numeric>

using namespace llvm;

namespace gyre {
namespace {

constexpr unsigned longestUpdate = 6;
constexpr WideInt largestGrowth = 64;

std::optional<Interval> growthTo(const Node *value, const Carry &carry, unsigned depth) {
  if (value == carry.value)
    return Interval::exactly(0);
  if (depth > longestUpdate)
    return std::nullopt;
  if (value->is(Instruction::Select)) {
    const std::optional<Interval> a = growthTo(value->operands[1], carry, depth + 1);
    const std::optional<Interval> b = a ? growthTo(value->operands[2], carry, depth + 1) : std::nullopt;
    return b ? std::optional(Interval{std::min(a->low, b->low), std::max(a->high, b->high)}) : std::nullopt;
  }
  // A 64-bit value may wrap, since the addresses made from it wrap alike.
  if (!value->is(Instruction::Add) || (value->bits() < 64 && !value->operation.flags.noSignedWrap))
    return std::nullopt;
  for (const unsigned side : {0, 1})
    if (const std::optional<Interval> before = growthTo(value->operands[side], carry, depth + 1))
      return *before + rangeOfSymbol(value->operands[1 - side]);
  return std::nullopt;
}

/// The greatest common divisor of the constant steps from the carried pointer to `value`; nothing if there
/// are others.
std::optional<uint64_t> unitOf(const Node *value, const Carry &carry, unsigned depth) {
  if (value == carry.value)
    return 0;
  if (depth > longestUpdate)
    return std::nullopt;
  if (value->is(Instruction::Select)) {
    const std::optional<uint64_t> a = unitOf(value->operands[1], carry, depth + 1);
    const std::optional<uint64_t> b = a ? unitOf(value->operands[2], carry, depth + 1) : std::nullopt;
    return b ? std::optional(std::gcd(*a, *b)) : std::nullopt;
  }
  std::optional<uint64_t> unit =
      value->kind == Kind::Address ? unitOf(value->pointer(), carry, depth + 1) : std::nullopt;
  if (!unit || !value->index.exact() || value->index.degree() > 1 || !isInt<32>(value->index.constant()))
    return std::nullopt;
  for (const Index::Term &term : value->index.terms())
    unit = isInt<32>(term.coefficient) ? std::gcd(*unit, AbsoluteValue(term.coefficient)) : 1;
  return std::gcd(*unit, AbsoluteValue(value->index.constant()));
}

Node *countFor(Node *pointer, const Carry &carry, Node *count, int64_t unit, Graph &graph) {
  const auto of = [&](Node *earlier) { return countFor(earlier, carry, count, unit, graph); };
  if (pointer == carry.value)
    return count;
  if (pointer->kind == Kind::Address)
    return graph.binary(Instruction::Add, of(pointer->pointer()),
                        graph.index(pointer->index.dividedBy(unit).quotient));
  Node *ifTrue = of(pointer->operands[1]);
  return graph.select(pointer->operands[0], ifTrue, of(pointer->operands[2]));
}

} // namespace

std::optional<Interval> growthOf(const Carry &carry) {
  if (!carry.value->type->isIntegerTy() || carry.value->bits() > 64)
    return std::nullopt;
  const std::optional<Interval> growth = growthTo(carry.next, carry, 0);
  return growth && growth->magnitude() <= largestGrowth ? growth : std::nullopt;
}

bool countPointerAdvances(Nest &nest) {
  Graph &graph = *nest.graph;
  Block &loop = *nest.root;
  if (!loop.isInnermost() || !loop.count)
    return false;
  const size_t before = loop.carries.size();
  for (const size_t number : seq(before)) {
    const Carry pointer = loop.carries[number];
    const uint64_t unit =
        pointer.value->type->isPointerTy() ? unitOf(pointer.next, pointer, 0).value_or(0) : 0;
    if (unit == 0)
      continue;
    const auto bytes = static_cast<int64_t>(unit);
    Carry &count = loop.carries[graph.carry(loop, graph.index(0), pointer.value->origin)];
    count.next = countFor(pointer.next, pointer, count.value, bytes, graph);
    Substitution map(graph);
    map.set(pointer.value, graph.address(pointer.start, Index::of(count.value) * bytes));
    map.set(pointer.result, graph.address(pointer.start, Index::of(count.result) * bytes));
    rewriteInPlace(nest, map);
  }
  return loop.carries.size() > before;
}

} // namespace gyre
