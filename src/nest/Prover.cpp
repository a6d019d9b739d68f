#include "nest/Prover.h"

#include "nest/LinearSystem.h"
#include "nest/Ranges.h"
#include "nest/Tallies.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace gyre {
namespace {

/// A varying symbol is replaced by the ends of its range only if that is no larger than a table plausibly is.
constexpr WideInt largestTable = 1 << 17;

/// The symbol to eliminate first: others can depend on shallower symbols, and on their own loop's counter.
Node *innermostSymbol(const Index &index, const Block &outside, const Node *kept = nullptr) {
  Node *found = nullptr;
  for (Node *symbol : index.symbols())
    if (symbol != kept && symbol->scope && symbol->scope->depth > outside.depth &&
        (!found || std::pair(symbol->scope->depth, symbol->id) > std::pair(found->scope->depth, found->id)))
      found = symbol;
  return found;
}

} // namespace

Prover::Prover(Graph &graph, const Block &where, Budget &budget) : graph(graph), top(&where), budget(budget) {
  while (top->parent)
    top = top->parent;
  supposeRuns(where);
}

void Prover::supposeRuns(const Block &block) {
  const size_t before = known.size();
  for (const Block *around = &block; around && !is_contained(supposed, around); around = around->parent) {
    supposed.push_back(around);
    append_range(known, around->facts);
    if (around->count)
      known.push_back(*around->count - 1 - Index::of(around->counter));
  }
  for (const Index &fact : drop_begin(known, before)) {
    if (!fact.exact() || fact.terms().size() != 1 || fact.degree() != 1)
      continue;
    const Index::Term &term = fact.terms().front();
    Interval range = rangeOf(term.factors[0]);
    const WideInt limit = divideFloorSigned(fact.constant(), commonFactor(fact));
    if (term.coefficient > 0)
      range.low = std::max(range.low, -limit);
    else
      range.high = std::min(range.high, limit);
    if (range.low <= range.high)
      narrowed[term.factors[0]] = range;
  }
}

Interval Prover::rangeOf(Node *symbol) const {
  const auto found = narrowed.find(symbol);
  return found == narrowed.end() ? rangeOfSymbol(symbol) : found->second;
}

/// Written in terms of how far each symbol is above its least value, the index has no negative coefficient.
bool Prover::growsFromLeastValues(const Index &index) const {
  const Index shifted = index.substitute(
      [&](Node *symbol) { return Index::of(symbol) + static_cast<int64_t>(rangeOf(symbol).low); });
  return shifted.exact() && shifted.constant() >= 0 &&
         all_of(shifted.terms(), [](const Index::Term &term) { return term.coefficient > 0; });
}

bool Prover::nonNegative(const Index &index) {
  const auto ranges = [this](Node *symbol) { return rangeOf(symbol); };
  if (const Interval range = index.range(ranges); range.low >= 0 || range.high < 0)
    return range.low >= 0;
  if (!index.exact() || !budget.spend())
    return false;
  if (index.degree() > 1 && growsFromLeastValues(index))
    return true;
  if (!graph.solver.mayBeSatisfied({-index - 1}, known, ranges))
    return true;
  if (index.degree() == 1 || !innermostSymbol(index, *top))
    return false;
  const std::optional<Index> least = bound(index, Side::Least, *top);
  return least && nonNegative(*least);
}

bool Prover::within(const Index &index, Interval range) {
  const Interval own = index.range([this](Node *symbol) { return rangeOf(symbol); });
  const Interval limits = Interval::ofSigned(64);
  return (own.low >= range.low ||
          nonNegative(index - static_cast<int64_t>(std::max(range.low, limits.low + 1)))) &&
         (own.high <= range.high ||
          nonNegative(static_cast<int64_t>(std::min(range.high, limits.high)) - index));
}

std::optional<bool> Prover::isRising(const Index &slope, Assumptions *assumed) {
  if (nonNegative(slope))
    return true;
  if (nonNegative(-slope))
    return false;
  if (!assumed || slope.terms().empty())
    return std::nullopt;
  const bool rising = slope.terms().back().coefficient > 0;
  return require(rising ? slope : -slope, *assumed) ? std::optional(rising) : std::nullopt;
}

/// The greatest value of an unsigned remainder, or of a masked value, whose other operand is invariant.
std::optional<Index> Prover::limitOfRemainder(const Node *symbol, Assumptions &assumed) {
  while (symbol->is(Instruction::ZExt))
    symbol = symbol->operands[0];
  const bool masks = symbol->is(Instruction::And);
  if (!masks && symbol->operation.opcode != Instruction::URem)
    return std::nullopt;
  Node *limit = symbol->operands[masks && symbol->operands[0]->isInvariant() ? 0 : 1];
  if (!limit->isInvariant() || limit->constant() || !require(Index::of(limit), assumed))
    return std::nullopt;
  return Index::of(limit) - (masks ? 0 : 1);
}

std::optional<Index> Prover::representableBound(const Index &index, Side side, const Block &outside,
                                                Assumptions *assumed) {
  const std::optional<Index> extreme = bound(index, side, outside, assumed);
  Assumptions unusable;
  return extreme && requireRepresentable(*extreme, assumed ? *assumed : unusable) && unusable.empty()
             ? extreme
             : std::nullopt;
}

std::optional<Index> Prover::extremeOfMonotone(const Node *symbol, Side side, Assumptions *assumed) {
  Node *operand = symbol->operands[0];
  const std::optional<Index> extreme = representableBound(
      operand->operation.flags.monotone || operand->kind != Kind::Index ? Index::of(operand) : operand->index,
      side, *symbol->scope->parent, assumed);
  if (!extreme)
    return std::nullopt;
  const int64_t number = symbol->operands[1]->integer()->getSExtValue();
  if (symbol->isIntrinsic(Intrinsic::smin))
    return graph.minimum(*extreme, number);
  if (symbol->isIntrinsic(Intrinsic::smax))
    return graph.maximum(*extreme, number);
  return graph.quotient(*extreme, symbol->is(Instruction::AShr) ? int64_t{1} << number : number);
}

/// For the source's own `i >> 3` or `i / 3`, where i is an index that its type holds as a positive number.
std::optional<Index> Prover::extremeOfQuotient(const Node *symbol, Side side, Assumptions *assumed) {
  if (symbol->is(Instruction::ZExt))
    symbol = symbol->operands[0];
  const bool shifts = symbol->is(Instruction::LShr);
  if ((!shifts && !symbol->is(Instruction::UDiv)) || symbol->operands[0]->kind != Kind::Index ||
      !symbol->operands[1]->integer() ||
      symbol->operands[1]->integer()->uge(shifts ? std::min(symbol->bits(), 32U) : INT32_MAX) ||
      symbol->operands[1]->integer()->isZero() ||
      !within(symbol->operands[0]->index, Interval::ofUnsigned(symbol->bits() - 1)))
    return std::nullopt;
  const std::optional<Index> extreme =
      representableBound(symbol->operands[0]->index, side, *symbol->scope->parent, assumed);
  if (!extreme)
    return std::nullopt;
  const auto number = static_cast<int64_t>(symbol->operands[1]->integer()->getZExtValue());
  return graph.quotient(*extreme, shifts ? int64_t{1} << number : number);
}

/// For the source's own clamps, and the casts and sums inside them.
std::optional<Index> Prover::extremeOfClamp(Node *symbol, Side side, Assumptions &assumed) {
  const auto operand = [&](unsigned number) { return symbolOrConstant(symbol->operands[number]); };
  const auto unwrapped = [&](const Index &value) -> std::optional<Index> {
    const Interval range = Interval::ofSigned(symbol->bits());
    const bool holds = symbol->bits() == 64 ? requireRepresentable(value, assumed)
                                            : require(value - static_cast<int64_t>(range.low), assumed) &&
                                                  require(static_cast<int64_t>(range.high) - value, assumed);
    return holds ? std::optional(value) : std::nullopt;
  };
  if (!symbol->isPure() || any_of(symbol->operands, [](const Node *each) { return each->bits() > 64; }) ||
      !budget.spend())
    return std::nullopt;
  if (symbol->kind == Kind::Index)
    return unwrapped(symbol->index);
  if (symbol->is(Instruction::Trunc))
    return unwrapped(operand(0));
  if (symbol->is(Instruction::Add) || symbol->is(Instruction::Sub))
    return unwrapped(operand(0) + operand(1) * (symbol->is(Instruction::Add) ? 1 : -1));
  if (symbol->is(Instruction::SExt) || (symbol->is(Instruction::ZExt) && require(operand(0), assumed)))
    return operand(0);
  if (symbol->isIntrinsic(Intrinsic::umin)) {
    const Index limit = operand(symbol->operands[0]->isInvariant() ? 0 : 1);
    return require(limit, assumed) ? std::optional(side == Side::Least ? 0 : limit) : std::nullopt;
  }
  return extremeOfChoice(symbol, side, assumed);
}

/// A select lies between its arms.
std::optional<Index> Prover::extremeOfChoice(const Node *symbol, Side side, Assumptions &assumed) {
  Intrinsic::ID picks = symbol->operation.intrinsic;
  if (symbol->is(Instruction::Select))
    picks = side == Side::Least ? Intrinsic::smin : Intrinsic::smax;
  if (picks != Intrinsic::smin && picks != Intrinsic::smax)
    return std::nullopt;
  SmallVector<Node *, 2> ends;
  for (Node *arm : ArrayRef(symbol->operands).take_back(2))
    if (const std::optional<Index> end = representableBound(symbolOrConstant(arm), side, *top, &assumed))
      ends.push_back(graph.freeze(graph.index(*end)));
  if (ends.size() == 2)
    return symbolOrConstant(graph.intrinsic(picks, graph.countType(), ends));
  // A minimum is no greater than either operand, whatever the other is.
  const bool oneSuffices =
      !symbol->is(Instruction::Select) && (picks == Intrinsic::smin) == (side == Side::Greatest);
  return oneSuffices && !ends.empty() ? std::optional(symbolOrConstant(ends.front())) : std::nullopt;
}

std::optional<Index> Prover::extremeOf(Node *symbol, Side side, Assumptions *assumed) {
  const Block &loop = *symbol->scope;
  if (symbol->kind == Kind::Counter) {
    if (side == Side::Least)
      return 0;
    return loop.count ? std::optional(*loop.count - 1) : std::nullopt;
  }
  if (const auto *span = find_if(loop.spans, [&](const Block::Span &own) { return own.symbol == symbol; });
      span != loop.spans.end())
    return side == Side::Least ? span->least : span->greatest;
  if (const std::optional<Index> limit = assumed ? limitOfRemainder(symbol, *assumed) : std::nullopt)
    return side == Side::Least ? 0 : *limit;
  if (symbol->operation.flags.monotone && symbol->operands[1]->integer())
    return extremeOfMonotone(symbol, side, assumed);
  if (const std::optional<Index> quotient = extremeOfQuotient(symbol, side, assumed))
    return quotient;
  if (symbol->kind == Kind::Carried && assumed)
    if (const Carry &carry = loop.carryOf(symbol); const std::optional<Interval> growth = growthOf(carry)) {
      const WideInt each =
          side == Side::Least ? std::min<WideInt>(growth->low, 0) : std::max<WideInt>(growth->high, 0);
      Index extreme = symbolOrConstant(carry.start) + Index::of(loop.counter) * static_cast<int64_t>(each);
      if (symbol->bits() < 64 || requireRepresentable(extreme * 2, *assumed))
        return extreme;
    }
  const Interval range = rangeOf(symbol);
  if (range.high - range.low > largestTable)
    return assumed ? extremeOfClamp(symbol, side, *assumed) : std::nullopt;
  return static_cast<int64_t>(side == Side::Least ? range.low : range.high);
}

std::optional<Index> Prover::bound(Index index, Side side, const Block &outside, Assumptions *assumed,
                                   const Node *kept) {
  while (Node *symbol = innermostSymbol(index, outside, kept)) {
    const std::optional<Index> slope = index.slope(symbol);
    if (!slope || !index.exact())
      return std::nullopt;
    const std::optional<bool> rising = isRising(*slope, assumed);
    if (!rising)
      return std::nullopt;
    const std::optional<Index> extreme =
        extremeOf(symbol, *rising == (side == Side::Greatest) ? Side::Greatest : Side::Least, assumed);
    if (!extreme)
      return std::nullopt;
    index = index.substitute(symbol, *extreme);
  }
  return index.exact() ? std::optional(index) : std::nullopt;
}

bool Prover::require(const Index &index, Assumptions &assumed) {
  if (nonNegative(index))
    return true;
  const std::optional<Index> least = bound(index, Side::Least, *top, &assumed);
  if (!least || negative(*least))
    return false;
  if (*least == index || !nonNegative(*least))
    assumed.push_back(Assumption::nonNegative(*least));
  return true;
}

bool Prover::requireRepresentable(const Index &index, Assumptions &assumed) {
  if (gyre::rangeOf(index).within(Interval::ofSigned(64)))
    return true;
  for (const Side side : {Side::Least, Side::Greatest}) {
    const std::optional<Index> extreme = bound(index, side, *top, &assumed);
    if (!extreme)
      return false;
    if (!gyre::rangeOf(*extreme).within(Interval::ofSigned(64)))
      assumed.push_back(Assumption::representable(*extreme));
  }
  return true;
}

} // namespace gyre
