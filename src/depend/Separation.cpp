#include "depend/Separation.h"

#include "nest/Prover.h"

using namespace llvm;

namespace gyre {
namespace {

/// The first and last byte, as offsets from a base.
struct Extent {
  Index low;
  Index high;
};

std::optional<Extent> widen(const Extent &extent, const Block &outside, Prover &prover,
                            Assumptions &assumed) {
  const std::optional<Index> low = prover.bound(extent.low, Side::Least, outside, &assumed);
  const std::optional<Index> high =
      low ? prover.bound(extent.high, Side::Greatest, outside, &assumed) : std::nullopt;
  return high ? std::optional(Extent{*low, *high}) : std::nullopt;
}

/// The extent in one iteration, in terms of the counter alone.
std::optional<Extent> byCounter(Extent extent, const Block &loop, Prover &prover, Assumptions &assumed) {
  for (const auto &[end, side] :
       {std::pair(&extent.low, Side::Least), std::pair(&extent.high, Side::Greatest)}) {
    const std::optional<Index> bound = prover.bound(*end, side, *loop.parent, &assumed, loop.counter);
    if (!bound || !bound->slope(loop.counter))
      return std::nullopt;
    *end = *bound;
  }
  return extent;
}

/// One end of the gaps at which x, ahead by `lag`, collides with y. That is only worth knowing if the two
/// ends that meet there keep pace.
std::optional<Index> gapAtLag(const Index &x, const Index &y, Side side, Interval lag, const Block &loop,
                              Prover &prover, Assumptions &assumed) {
  const std::optional<Index> stride = x.slope(loop.counter);
  if (!stride || stride != y.slope(loop.counter))
    return std::nullopt;
  const bool falling = prover.nonNegative(-*stride);
  if (!falling && !prover.require(*stride, assumed))
    return std::nullopt;
  return x - y + *stride * static_cast<int64_t>(falling == (side == Side::Least) ? lag.high : lag.low);
}

/// The differences between y's base and x's at which they collide in one run of the loop.
std::optional<Extent> collisions(const Access &x, const Access &y, const Block &loop,
                                 std::optional<Interval> lag, Graph &graph, Budget &budget,
                                 Assumptions &assumed) {
  const auto proverFor = [&](const Access &access) {
    return Prover(graph, loop.contains(access.step) ? access.block() : loop, budget);
  };
  Prover atX = proverFor(x);
  Prover atY = proverFor(y);
  std::optional<Extent> ofX = widen({x.offset, x.offset + x.size - 1}, loop, atX, assumed);
  std::optional<Extent> ofY = widen({y.offset, y.offset + y.size - 1}, loop, atY, assumed);
  if (!ofX || !ofY)
    return std::nullopt;
  ofX = byCounter(*ofX, loop, atX, assumed);
  ofY = ofX ? byCounter(*ofY, loop, atY, assumed) : std::nullopt;
  if (!ofY)
    return std::nullopt;
  const auto gap = [&](const Index &endOfX, const Index &endOfY, Side side) -> std::optional<Index> {
    if (std::optional<Index> close =
            lag ? gapAtLag(endOfX, endOfY, side, *lag, loop, atX, assumed) : std::nullopt)
      return close;
    const std::optional<Index> a = atX.bound(endOfX, side, *loop.parent, &assumed);
    const std::optional<Index> b =
        atY.bound(endOfY, side == Side::Least ? Side::Greatest : Side::Least, *loop.parent, &assumed);
    return a && b ? std::optional(*a - *b) : std::nullopt;
  };
  const std::optional<Index> low = gap(ofX->low, ofY->high, Side::Least);
  const std::optional<Index> high = gap(ofX->high, ofY->low, Side::Greatest);
  return low && high ? std::optional(Extent{*low, *high}) : std::nullopt;
}

/// A loop whose count is a quotient was written to stop before its accesses cross. An exact one is only the
/// size of a container.
bool stopsHalfway(const Block &loop) {
  bool divides = false;
  SmallPtrSet<Node *, 8> seen;
  for (Node *symbol : loop.count.value_or(0).symbols())
    visitValues(symbol, seen, [&](const Node *node) {
      const auto *outside = dyn_cast_or_null<Instruction>(node->existing);
      divides |= is_contained({Instruction::LShr, Instruction::AShr, Instruction::UDiv, Instruction::SDiv},
                              outside ? outside->getOpcode() : node->operation.opcode) &&
                 !(outside ? outside->isExact() : node->operation.flags.exact);
      return true;
    });
  return divides;
}

/// Whether the block runs only if the loop before it leaves something.
bool maySitOut(const Block &block) {
  const auto isBlock = [](const Node *step) { return step->kind == Kind::Nested; };
  return block.parent && ((block.role == Block::Role::Remainder && block.owner->mask &&
                           count_if(block.parent->steps, isBlock) > 1) ||
                          maySitOut(*block.parent));
}

bool comparesSizes(const Assumption &assumption) {
  const auto hasSign = [&](int64_t sign) {
    return any_of(assumption.index.terms(),
                  [&](const Index::Term &term) { return term.coefficient * sign > 0; });
  };
  return assumption.form == Assumption::Form::NonNegative && hasSign(1) && hasSign(-1);
}

/// The largest stride of `access` that is not a constant.
std::optional<Index> pitchOf(const Access &access, const Block &loop) {
  for (Node *symbol : access.offset.symbols())
    if (const std::optional<Index> stride = symbol->kind == Kind::Counter && loop.contains(symbol)
                                                ? access.offset.slope(symbol)
                                                : std::nullopt;
        stride && stride->degree() == 1 &&
        !stride->anySymbol([](const Node *each) { return !each->isInvariant(); }))
      return stride;
  return std::nullopt;
}

std::optional<Separation::Columns> columnsOf(Access x, Access y, const Block &loop, const Nest &nest,
                                             Budget &budget) {
  const std::optional<Index> pitch = pitchOf(x, loop);
  if (!pitch || pitch != pitchOf(y, loop) || nest.graph->layout.getIndexTypeSizeInBits(x.base->type) != 64)
    return std::nullopt;
  x.offset = x.offset.dividedBy(*pitch).remainder;
  y.offset = y.offset.dividedBy(*pitch).remainder;
  Assumptions assumed;
  std::optional<Extent> gaps = collisions(x, y, loop, std::nullopt, *nest.graph, budget, assumed);
  Prover prover(*nest.graph, loop, budget);
  gaps = gaps ? widen(*gaps, *nest.top, prover, assumed) : std::nullopt;
  return gaps && assumed.empty() ? std::optional<Separation::Columns>({*pitch, gaps->low, gaps->high})
                                 : std::nullopt;
}

/// For accesses with one base.
bool isPlainlyInseparable(const Access &x, const Access &y, const Block &loop, bool hasLag) {
  // Ranges cannot tell two neighbours apart whose common position follows no counter.
  if ((x.offset - y.offset).asConstant() && x.offset.anySymbol([&](const Node *symbol) {
        return symbol->kind != Kind::Counter && loop.contains(symbol);
      }))
    return true;
  const auto atFirst = [&](const Access &access) {
    return access.offset.substitute([&](Node *symbol) {
      return symbol->kind == Kind::Counter && loop.contains(symbol) ? 0 : Index::of(symbol);
    });
  };
  const bool atAnyLag = !hasLag || (!x.offset.uses(loop.counter) && !y.offset.uses(loop.counter));
  return atAnyLag && !x.step->mask && !y.step->mask && atFirst(x) == atFirst(y);
}

} // namespace

bool mayBeSeparable(const Access &x, const Access &y, const Block &loop) {
  return x.base == y.base ? !loop.contains(x.base)
                          : x.base->type == y.base->type && x.base->isInvariant() && y.base->isInvariant();
}

std::optional<Separation> separate(const Access &x, const Access &y, const Block &loop,
                                   std::optional<Interval> lag, const Nest &nest, Budget &budget) {
  const bool sameBase = x.base == y.base;
  if (!budget.spend() || !mayBeSeparable(x, y, loop))
    return std::nullopt;
  Graph &graph = *nest.graph;
  Assumptions assumed;
  const std::optional<Extent> inOneRun = collisions(x, y, loop, lag, graph, budget, assumed);
  if (!inOneRun)
    return std::nullopt;
  Prover prover(graph, loop, budget);
  const size_t ownAssumptions = assumed.size();
  const std::optional<Extent> ever = widen(*inOneRun, *nest.top, prover, assumed);
  // Which of two arrays has the longer rows is anyone's guess, but as wholes they mostly lie apart.
  if (!sameBase && &loop != nest.root && any_of(drop_begin(assumed, ownAssumptions), comparesSizes))
    if (std::optional<Separation> whole = separate(x, y, *nest.root, std::nullopt, nest, budget))
      return whole;
  if (!ever)
    return std::nullopt;
  Separation separation{x.base, y.base, ever->low, ever->high, assumed};
  separation.mayBeEmpty = maySitOut(x.block()) || maySitOut(y.block());
  const bool missesZero = prover.nonNegative(ever->low - 1) || prover.negative(ever->high);
  // Addresses wrap, so an interval far from zero could still come round to it.
  const Interval near = Interval::ofSigned(graph.layout.getIndexTypeSizeInBits(x.base->type));
  const bool apartIfEqual = missesZero && prover.within(ever->low, near) && prover.within(ever->high, near);
  if (!sameBase && apartIfEqual)
    separation.inPlace.emplace();
  separation.proved = sameBase && apartIfEqual;
  separation.crosses = sameBase && loop.variesIn(x.offset - y.offset) &&
                       (loop.isInnermost() ? !stopsHalfway(loop) : !missesZero);
  if (!sameBase && !lag && !loop.isInnermost())
    separation.columns = columnsOf(x, y, loop, nest, budget);
  if (!sameBase || missesZero)
    return separation;
  if (isPlainlyInseparable(x, y, loop, lag.has_value()))
    return std::nullopt;
  // A test that passes only when one of the accesses never runs is of no use.
  prover.supposeRuns(x.block());
  prover.supposeRuns(y.block());
  const auto meets = [&](const Extent &gaps) {
    return prover.nonNegative(-gaps.low) && prover.nonNegative(gaps.high);
  };
  return meets(*inOneRun) || meets(*ever) ? std::nullopt : std::optional(separation);
}

} // namespace gyre
