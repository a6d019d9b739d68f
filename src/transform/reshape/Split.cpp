// Cutting a loop's range into three pieces that run in order. That is always legal; the gain is in what is
// then known about the middle piece, or about the outer two.
#include "transform/reshape/Rebuild.h"

#include "nest/Forms.h"
#include "nest/Ranges.h"
#include "nest/Simplify.h"
#include "nest/Tidy.h"

using namespace llvm;

namespace gyre {
namespace {

/// The iterations expected in an edge whose length is not a constant, and the most in one that is.
constexpr double usualEdge = 3;
constexpr int64_t longestEdge = 64;

/// A part of a loop's range, which may be empty.
struct Piece {
  Index first;
  Index end;
  double expectedRuns;
  /// Not negative wherever the piece runs; it may use the source's counter.
  std::optional<Index> fact{};
  /// What some nodes are equal to throughout the piece.
  DenseMap<const Node *, Node *> settled{};
  bool neverEmpty = false;
};

Nest cut(const Workbench &bench, const Block &loop, ArrayRef<Piece> pieces, const Guard &guard) {
  Nest nest = rebuild(bench, loop, guard, [&](Block &into, Substitution &map) {
    Graph &graph = map.graph;
    SmallVector<Node *, 4> state = startsOf(loop, map);
    for (const Piece &piece : pieces) {
      const Index count = map(piece.end - piece.first);
      if (count.isZero())
        continue;
      Substitution inside(map, loop, [&](Node *node) { return inside(piece.settled.lookup(node)); });
      Node *mask = graph.both(map(loop.owner->mask), piece.neverEmpty ? nullptr : graph.atLeast(count, 1));
      Block &copy = copyIterations(loop, into, {map(piece.first), count, mask}, state, inside,
                                   [&](const Node &step, Block &) { return piece.settled.contains(&step); });
      copy.expectedRuns = std::max(1.0, piece.expectedRuns);
      if (piece.fact)
        copy.facts.push_back(inside(*piece.fact));
      if (piece.expectedRuns <= longestEdge && piece.expectedRuns < loop.expectedRuns / 4)
        copy.role = Block::Role::Remainder;
    }
    setResults(loop, state, map);
  });
  indexAgain(nest, bench.budget);
  prune(nest);
  return nest;
}

/// Finds the tests on the counter that come out one way except near the ends of the range.
class EdgeFinder {
public:
  EdgeFinder(const Workbench &bench, const Block &loop)
      : bench(bench), loop(loop), graph(*bench.nest.graph),
        forms(bench.nest, Forms::Outlook::Certain, bench.budget),
        middle{.first = 0, .end = *loop.count, .expectedRuns = 0, .neverEmpty = true} {}

  Piece run() {
    SmallPtrSet<Node *, 32> seen;
    forEachStep(loop, [&](const Node *step) {
      const bool isCounted = step->kind == Kind::Nested && step->block->count;
      for (Node *root : {step->mask, step->isLoadOrStore() ? step->pointer() : nullptr,
                         isCounted ? graph.index(*step->block->count) : nullptr})
        if (root)
          visitValues(root, seen, [&](Node *node) {
            if ((node->kind == Kind::Op || node->kind == Kind::Effect) && loop.contains(node))
              settle(*node, *step->scope);
            return loop.contains(node);
          });
    });
    return middle;
  }

  /// What the middle piece rests on.
  Assumptions assumed;

private:
  /// An edge is short if it is a small constant, or has nothing to do with the count: a radius, say.
  [[nodiscard]] bool isEdge(const Index &length) const {
    if (const std::optional<int64_t> fixed = length.asConstant())
      return *fixed <= longestEdge && 4 * static_cast<double>(*fixed) <= loop.expectedRuns;
    return length.constant() < longestEdge && !length.anySymbol([this](Node *symbol) {
      return loop.count->uses(symbol) || variesAround(symbol, bench.nest);
    });
  }

  /// Moves a cut inward to `to`, if the two can be compared.
  static bool tighten(Index &cut, const Index &to, const Index &untouched, int64_t inward) {
    const std::optional<int64_t> gap = (to - cut).asConstant();
    if (gap ? *gap * inward > 0 : cut == untouched)
      cut = to;
    return gap || cut == to;
  }

  /// Narrows the middle piece so that `slack` is never negative in it, if that costs only an edge.
  bool keepNonNegative(const Index &slack, const Block &where) {
    const std::optional<Index> least = Prover(graph, where, bench.budget).bound(slack, Side::Least, loop);
    const std::optional<Index> slope = least ? least->slope(loop.counter) : std::nullopt;
    if (!slope || (*slope != Index(1) && *slope != Index(-1)))
      return false;
    const Index atFirst = least->substitute(loop.counter, 0);
    if (loop.variesIn(atFirst))
      return false;
    if (*slope == Index(1))
      return isEdge(-atFirst) && tighten(middle.first, -atFirst, 0, 1);
    return isEdge(*loop.count - atFirst - 1) && tighten(middle.end, atFirst + 1, *loop.count, -1);
  }

  /// The value of `a predicate b` in the middle piece, if it can be given one.
  std::optional<bool> decide(CmpInst::Predicate predicate, Node *a, Node *b, const Block &where) {
    // LLVM tests `0 <= i && i < n` as one unsigned comparison.
    const auto read = [&](Node *value) -> std::optional<Form> {
      const bool isUnsigned = CmpInst::isUnsigned(predicate);
      std::optional<Form> form = forms.read(value, isUnsigned ? Reading::Unsigned : Reading::Signed, where);
      if (!isUnsigned || (form && !form->index.anySymbol([this](const Node *symbol) {
            return symbol->kind != Kind::Counter && loop.contains(symbol);
          })))
        return form;
      form = forms.read(value, Reading::Signed, where);
      const bool isPositive =
          form && (loop.contains(value) ? keepNonNegative(form->index, where)
                                        : Prover(graph, loop, bench.budget).require(form->index, assumed));
      return isPositive ? form : std::nullopt;
    };
    const std::optional<Form> left = read(a);
    const std::optional<Form> right = left ? read(b) : std::nullopt;
    if (!right)
      return std::nullopt;
    const Index gap = right->index - left->index;
    // Equal values count as ordered either way only where the predicate says so.
    for (const bool isLess : {true, false}) {
      const bool holdsIfOrdered = ICmpInst::isEquality(predicate)
                                      ? predicate == CmpInst::ICMP_NE
                                      : isLess == (ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate));
      const bool tieAgrees = CmpInst::isTrueWhenEqual(predicate) == holdsIfOrdered;
      if (keepNonNegative((isLess ? gap : -gap) - (tieAgrees ? 0 : 1), where))
        return holdsIfOrdered;
    }
    return std::nullopt;
  }

  /// `(i + 1) % n` and `(i + n - 1) % n` wrap only at the ends. Below a quarter of the type's range, nothing
  /// else wraps either, whatever the signs.
  Node *withoutWrapping(Node &remainder, const Block &where) {
    const std::optional<Form> dividend = forms.read(remainder.operands[0], Reading::Modular, where);
    const std::optional<Form> divisor = forms.read(remainder.operands[1], Reading::Modular, where);
    if (!dividend || !divisor || remainder.bits() < 8 || bench.nest.root->variesIn(divisor->index))
      return nullptr;
    const Index period = divisor->index + (remainder.is(Instruction::And) ? 1 : 0);
    for (const Index &inPeriod : {dividend->index - period, dividend->index}) {
      const std::pair before(middle.first, middle.end);
      Assumptions needs;
      if (Prover prover(graph, loop, bench.budget);
          keepNonNegative(inPeriod, where) && keepNonNegative(period - 1 - inPeriod, where) &&
          (middle.end - middle.first).asConstant().value_or(1) > 0 &&
          (!period.asConstant() || (middle.first.constant() < period.constant())) &&
          prover.require((int64_t{1} << (remainder.bits() - 2)) - period, needs)) {
        append_range(assumed, needs);
        return graph.index(inPeriod, remainder.type);
      }
      std::tie(middle.first, middle.end) = before;
    }
    return nullptr;
  }

  void settle(Node &node, const Block &where) {
    if (node.operands.size() != 2)
      return;
    Node *a = node.operands[0];
    Node *b = node.operands[1];
    const Intrinsic::ID intrinsic = node.operation.intrinsic;
    if (node.is(Instruction::ICmp)) {
      if (const std::optional<bool> truth = decide(node.operation.predicate, a, b, where))
        middle.settled[&node] = graph.boolean(*truth);
    } else if (is_contained({Intrinsic::smin, Intrinsic::smax, Intrinsic::umin, Intrinsic::umax},
                            intrinsic)) {
      if (const std::optional<bool> first =
              decide(CmpInst::getNonStrictPredicate(MinMaxIntrinsic::getPredicate(intrinsic)), a, b, where))
        middle.settled[&node] = *first ? a : b;
    } else if (node.operation.opcode == Instruction::SRem || node.operation.opcode == Instruction::URem ||
               (node.is(Instruction::And) && b->integer() && b->integer()->isMask() &&
                b->integer()->uge(longestEdge))) {
      if (Node *plain = withoutWrapping(node, where))
        middle.settled[&node] = plain;
    } else if (intrinsic == Intrinsic::usub_sat) {
      if (const std::optional<bool> positive = decide(CmpInst::ICMP_UGE, a, b, where))
        middle.settled[&node] = *positive ? graph.binary(Instruction::Sub, a, b) : graph.integer(a->type, 0);
    }
  }

  const Workbench &bench;
  const Block &loop;
  Graph &graph;
  Forms forms;
  Piece middle;
};

/// The iteration at which two accesses with different constant strides pass each other, rounded down.
std::optional<Index> crossingOf(const Access &a, const Access &b, const Block &loop, Prover &prover,
                                Graph &graph) {
  const Index gap = b.offset - a.offset;
  const std::optional<int64_t> closing = gap.slope(loop.counter).value_or(0).asConstant();
  const Index atFirst = gap.substitute(loop.counter, 0);
  const auto direction = [&](const Access &access) {
    return access.offset.slope(loop.counter).value_or(0).constant();
  };
  // An address that may never be computed could be poison, which no count may be.
  if (a.step->mask || b.step->mask || !loop.isInnermost() || a.base != b.base || (!a.writes && !b.writes) ||
      !closing || *closing == 0 || !isInt<16>(*closing) || loop.variesIn(atFirst) ||
      WideInt{direction(a)} * direction(b) > 0)
    return std::nullopt;
  Index distance = *closing < 0 ? atFirst : -atFirst;
  int64_t speed = std::abs(*closing);
  for (; speed % 2 == 0 && distance.exact() && distance.dividedBy(2).remainder.isZero(); speed /= 2)
    distance = distance.dividedBy(2).quotient;
  if (!distance.exact() ||
      (!distance.dividedBy(speed).remainder.isZero() && !prover.within(distance, Interval::ofSigned(64))))
    return std::nullopt;
  return graph.quotient(distance, speed);
}

} // namespace

// The guard makes sure that there is a middle.
OrRefusal<Nest> splitEdges(const Workbench &bench, const Block &loop) {
  EdgeFinder finder(bench, loop);
  Piece middle = finder.run();
  if (middle.settled.empty())
    return refuse("it has no test that matters only at the ends of its range");
  // A middle in which no inner loop runs is not where the time goes.
  Substitution inMiddle(*bench.nest.graph, [&](Node *node) { return inMiddle(middle.settled.lookup(node)); });
  if (!loop.isInnermost() && all_of(loop.steps, [&](Node *step) {
        return step->kind != Kind::Nested || isFalse(inMiddle(step->mask));
      }))
    return refuse("its inner loops would run only at its edges");
  const Index &count = *loop.count;
  Prover prover(*bench.nest.graph, loop, bench.budget);
  Assumptions assumed = finder.assumed;
  for (const Index &gap : {middle.first, middle.end - middle.first - 1, count - middle.end})
    if (!prover.require(gap, assumed))
      return refuse("no test before the nest can tell that its range is longer than its edges");
  Guard guard;
  guard.add(assumed);
  const auto edge = [](const Index &first, const Index &end) {
    return Piece{first, end,
                 (end - first).asConstant() ? static_cast<double>((end - first).constant()) : usualEdge};
  };
  const Piece head = edge(0, middle.first);
  const Piece tail = edge(middle.end, count);
  middle.expectedRuns = loop.expectedRuns - head.expectedRuns - tail.expectedRuns;
  return cut(bench, loop, {head, middle, tail}, guard);
}

// The crossing may lie outside the range, so the cuts are clamped to it.
OrRefusal<Nest> splitAtCrossing(const Workbench &bench, const Block &loop) {
  Graph &graph = *bench.nest.graph;
  Prover prover(graph, loop, bench.budget);
  const Index &count = *loop.count;
  const auto clamped = [&](const Index &point) {
    if (prover.nonNegative(point) && prover.nonNegative(count - point))
      return point;
    Node *above = graph.intrinsic(Intrinsic::smax, graph.countType(), {graph.index(point), graph.index(0)});
    return symbolOrConstant(graph.intrinsic(Intrinsic::smin, above->type, {above, graph.index(count)}));
  };
  const SmallVector<Access, 8> accesses = accessesIn(loop, graph);
  for (const Access &second : accesses)
    for (const Access &first : make_range(accesses.begin(), &second)) {
      const std::optional<Index> crossing = crossingOf(first, second, loop, prover, graph);
      Assumptions assumed;
      if (!crossing || prover.negative(*crossing) || prover.nonNegative(*crossing - count) ||
          !prover.requireRepresentable(*crossing, assumed) ||
          !prover.requireRepresentable(*crossing + 1, assumed))
        continue;
      Guard guard;
      guard.add(assumed);
      const Index counter = Index::of(loop.counter);
      const Index low = clamped(*crossing);
      const Index high = clamped(*crossing + 1);
      const double half = loop.expectedRuns / 2;
      return cut(bench, loop,
                 {{0, low, half, *crossing - counter - 1},
                  {low, high, 1},
                  {high, count, half, counter - *crossing - 1}},
                 guard);
    }
  return refuse("none of its accesses cross");
}

} // namespace gyre
