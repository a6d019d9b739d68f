#include "depend/Guard.h"

#include "nest/Print.h"
#include "nest/Ranges.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gyre {
namespace {

/// Turns tests into nodes. Indices are evaluated in wrapping 64-bit arithmetic, so any symbol that could make
/// one overflow is itself tested to be small.
class ConditionBuilder {
public:
  explicit ConditionBuilder(Graph &graph) : graph(graph) {}

  /// Each test is frozen by itself: one about an access that never runs may be poison, and must not hide
  /// the failure of another.
  Node *conjoin(Node *all, Node *test) {
    if (!simplifyMask(test))
      return all;
    return all ? graph.binary(Instruction::And, all, graph.freeze(test)) : graph.freeze(test);
  }

  Node *test(ArrayRef<Assumption> assumptions) {
    Node *all = nullptr;
    for (const Assumption &assumption : assumptions) {
      if (assumption.form == Assumption::Form::Holds) {
        all = conjoin(all, assumption.condition);
        continue;
      }
      keepSmall(assumption.index);
      if (assumption.form == Assumption::Form::NonNegative)
        all = conjoin(all, graph.atLeast(assumption.index, 0));
    }
    return all;
  }

  // x is outside [low, high], modulo the size of the address space, exactly when x - low is above
  // high - low as an unsigned number.
  Node *test(const Separation &separation) {
    const Index gap = separation.from == separation.to
                          ? 0
                          : graph.addressOf(separation.to) - graph.addressOf(separation.from);
    const Index span = separation.high - separation.low;
    keepSmall(span);
    Type *word = graph.layout.getIndexType(separation.from->type);
    Node *beyond = graph.resize(graph.index(gap - separation.low, word), graph.countType(), false);
    Node *apart = graph.compare(CmpInst::ICMP_UGT, beyond, graph.index(span));
    if (separation.mayBeEmpty && rangeOf(span).low < 0)
      apart = graph.binary(Instruction::Or, apart, graph.atLeast(-1, span));
    if (separation.columns)
      apart = graph.binary(Instruction::Or, apart, testColumns(gap, separation));
    if (!separation.inPlace || rangeOf(separation.low).low > 0 || rangeOf(separation.high).high < 0)
      return apart;
    Node *equal = graph.compare(CmpInst::ICMP_EQ, graph.index(gap, word), graph.integer(word, 0));
    return graph.binary(Instruction::Or, apart, conjoin(conjoin(nullptr, equal), test(*separation.inPlace)));
  }

  Node *withLimits(Node *all) {
    for (const auto &[symbol, bits] : limits) {
      const int64_t limit = int64_t{1} << bits;
      const int64_t shift = rangeOfSymbol(symbol).low < 0 ? limit : 0;
      all = conjoin(all, graph.compare(CmpInst::ICMP_ULT, graph.index(Index::of(symbol) + shift),
                                       graph.index(limit + shift)));
    }
    return hopeless ? graph.boolean(false) : all;
  }

private:
  // This matters only where the ranges overlap, and there the gap is as small as the range's ends.
  Node *testColumns(const Index &gap, const Separation &separation) {
    const Separation::Columns &columns = *separation.columns;
    for (const Index *index :
         {&separation.low, &separation.high, &columns.low, &columns.high, &columns.pitch})
      keepSmall(*index * 4);
    Node *pitch = graph.intrinsic(Intrinsic::smax, graph.countType(),
                                  {graph.freeze(graph.index(columns.pitch)), graph.index(1)});
    Node *rest = graph.binary(Instruction::SRem, graph.freeze(graph.index(gap - columns.low)), pitch);
    rest = graph.select(graph.compare(CmpInst::ICMP_SLT, rest, graph.index(0)),
                        graph.binary(Instruction::Add, rest, pitch), rest);
    return graph.compare(CmpInst::ICMP_UGT, rest, graph.index(columns.high - columns.low));
  }

  void keepSmall(const Index &index) {
    for (const unsigned bits : {63, 60, 56, 48, 40, 30, 28, 24, 19, 14, 8}) {
      const Interval small = Interval::ofSigned(bits + 1);
      const Interval range = index.range([&](const Node *symbol) {
        const Interval own = rangeOfSymbol(symbol);
        return Interval{std::clamp(own.low, small.low, small.high),
                        std::clamp(own.high, small.low, small.high)};
      });
      if (!range.within(Interval::ofSigned(64)))
        continue;
      for (Node *symbol : index.symbols())
        if (!rangeOfSymbol(symbol).within(small)) {
          unsigned &limit = limits.try_emplace(symbol, bits).first->second;
          limit = std::min(limit, bits);
        }
      return;
    }
    hopeless = true;
  }

  Graph &graph;
  /// Each symbol must lie in [-2^bits, 2^bits).
  MapVector<Node *, unsigned> limits;
  bool hopeless = false;
};

/// Widens `into` to cover `other` too, if their ends differ only by constants.
bool absorb(Separation &into, const Separation &other) {
  if (into.from != other.from || into.to != other.to || into.columns != other.columns)
    return false;
  const std::optional<int64_t> lower = (other.low - into.low).asConstant();
  const std::optional<int64_t> higher = (other.high - into.high).asConstant();
  // Far-apart intervals stay separate: the gap between them may be just where the arrays lie.
  if (!lower || !higher || !isInt<12>(*lower) || !isInt<12>(*higher))
    return false;
  into.low += std::min<int64_t>(*lower, 0);
  into.high += std::max<int64_t>(*higher, 0);
  into.mayBeEmpty |= other.mayBeEmpty;
  if (into.inPlace && other.inPlace)
    append_range(*into.inPlace, *other.inPlace);
  else
    into.inPlace.reset();
  return true;
}

std::string counted(size_t number, StringRef thing) {
  return (Twine(number) + " " + thing + (number == 1 ? "" : "s")).str();
}

} // namespace

void Guard::add(ArrayRef<Assumption> more) {
  for (const Assumption &assumption : more) {
    doubtful |= assumption.doubtful;
    auto *alike = find_if(assumptions, [&](const Assumption &own) {
      return own == assumption || (own.form == Assumption::Form::NonNegative && assumption.form == own.form &&
                                   (own.index - assumption.index).asConstant());
    });
    if (alike == assumptions.end())
      assumptions.push_back(assumption);
    else if (assumption.index.constant() < alike->index.constant())
      *alike = assumption;
  }
}

void Guard::add(Separation separation) {
  add(std::exchange(separation.assumed, {}));
  if (separation.proved)
    return;
  doubtful |= separation.crosses;
  if (separation.from->id > separation.to->id) {
    std::swap(separation.from, separation.to);
    separation.low = -std::exchange(separation.high, -separation.low);
    if (std::optional<Separation::Columns> &columns = separation.columns)
      columns->low = -std::exchange(columns->high, -columns->low);
  }
  if (none_of(separations, [&](Separation &own) { return absorb(own, separation); }))
    separations.push_back(separation);
}

void Guard::add(const Guard &other) {
  doubtful |= other.doubtful;
  add(other.assumptions);
  for (const Separation &separation : other.separations)
    add(separation);
}

size_t Guard::overlapTests() const {
  size_t count = separations.size();
  for (const Assumption &assumption : assumptions)
    count += assumption.overlapTests;
  return count;
}

std::string Guard::describe() const {
  SmallVector<std::string, 2> parts;
  if (overlapTests() > 0)
    parts.push_back(counted(overlapTests(), "overlap test"));
  if (const size_t others =
          count_if(assumptions, [](const Assumption &assumption) { return assumption.overlapTests == 0; }))
    parts.push_back(counted(others, "test") + " of sizes and strides");
  return join(parts, " and ");
}

Assumptions Guard::asAssumptions(Graph &graph) const {
  Assumptions all = assumptions;
  Guard overlaps;
  overlaps.separations = separations;
  if (Node *apart = overlaps.condition(graph))
    all.push_back({Assumption::Form::Holds, 0, apart, static_cast<unsigned>(separations.size()), doubtful});
  return all;
}

Node *Guard::condition(Graph &graph) const {
  ConditionBuilder builder(graph);
  Node *all = builder.test(assumptions);
  for (const Separation &separation : separations)
    all = builder.conjoin(all, builder.test(separation));
  return simplifyMask(builder.withLimits(all));
}

OrRefusal<Guard> guardFor(const Nest &nest, Aliasing &aliasing, Budget &budget) {
  Guard guard;
  guard.add(nest.assumptions);
  if (nest.cells.empty())
    return guard;
  SmallVector<Access, 8> others = accessesIn(*nest.root, *nest.graph);
  for (const Cell &steps : nest.cells) {
    const SmallVector<Access, 2> own =
        map_to_vector<2>(steps, [&](Node *step) { return Access::of(*step, *nest.graph); });
    for (const Access &cell : own)
      for (const Access &other : others) {
        if ((!cell.writes && !other.writes) || !aliasing.mayAlias(cell.pointer(), other.pointer()))
          continue;
        std::optional<Separation> separation = separate(cell, other, *nest.root, std::nullopt, nest, budget);
        if (!separation)
          return refuse("a store may change " + describeAccessed(*cell.step) + ", which every iteration uses",
                        {other.step->origin, cell.step->origin});
        guard.add(*separation);
      }
    append_range(others, own);
  }
  return guard;
}

} // namespace gyre
