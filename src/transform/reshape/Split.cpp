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

/// The pieces are [0, low), [low, high) and [high, count), where the guard makes 0 <= low < high <= count.
struct Cuts {
  Index low;
  Index high;
  /// The iterations to expect in the first and last piece.
  double before;
  double after;
  /// What some nodes are equal to throughout the middle piece.
  DenseMap<const Node *, Node *> inMiddle{};
};

OrRefusal<Nest> cut(const Workbench &bench, const Block &loop, const Cuts &cuts) {
  Prover prover(*bench.nest.graph, loop, bench.budget);
  Assumptions assumed;
  for (const Index &gap : {cuts.low, cuts.high - cuts.low - 1, *loop.count - cuts.high})
    if (!prover.require(gap, assumed))
      return refuse("no test before the nest can tell that its range reaches the point to cut at");
  Guard guard;
  guard.add(assumed);
  Nest nest = rebuild(bench, loop, guard, [&](Block &into, Substitution &map) {
    Graph &graph = map.graph;
    SmallVector<Node *, 4> state = startsOf(loop, map);
    const auto piece = [&](const Index &first, const Index &end, double runs, bool isMiddle) {
      const Index count = map(end - first);
      if (count.isZero())
        return;
      Substitution inside(map, loop, [&](Node *node) { return isMiddle ? inside(cuts.inMiddle.lookup(node)) : nullptr; });
      Node *mask = graph.both(map(loop.owner->mask), isMiddle ? nullptr : graph.atLeast(count, 1));
      Block &copy = copyIterations(loop, into, {map(first), count, mask}, state, inside);
      copy.expectedRuns = std::max(1.0, runs);
      if (runs <= longestEdge && runs < loop.expectedRuns / 4)
        copy.role = Block::Role::Remainder;
    };
    piece(0, cuts.low, cuts.before, false);
    piece(cuts.low, cuts.high, loop.expectedRuns - cuts.before - cuts.after, true);
    piece(cuts.high, *loop.count, cuts.after, false);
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
      : bench(bench), loop(loop), graph(*bench.nest.graph), forms(bench.nest, Forms::Outlook::Certain, bench.budget),
        cuts{0, *loop.count, 0, 0} {}

  std::optional<Cuts> run() {
    SmallPtrSet<Node *, 32> seen;
    forEachStep(loop, [&](const Node *step) {
      for (Node *root : {step->mask, step->isLoadOrStore() ? step->pointer() : nullptr})
        if (root)
          visitValues(root, seen, [&](Node *node) {
            if (node->kind == Kind::Op && loop.contains(node))
              settle(*node, *step->scope);
            return loop.contains(node);
          });
    });
    cuts.before = lengthOf(cuts.low);
    cuts.after = lengthOf(*loop.count - cuts.high);
    return cuts.inMiddle.empty() ? std::nullopt : std::optional(cuts);
  }

private:
  static double lengthOf(const Index &edge) { return edge.asConstant() ? static_cast<double>(edge.constant()) : usualEdge; }

  /// An edge is short if it is a small constant, or has nothing to do with the count: a radius, say.
  [[nodiscard]] bool isEdge(const Index &length) const {
    if (const std::optional<int64_t> fixed = length.asConstant())
      return *fixed <= longestEdge && 4 * static_cast<double>(*fixed) <= loop.expectedRuns;
    return length.constant() < longestEdge && !length.anySymbol([this](const Node *symbol) { return loop.count->uses(symbol); });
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
      return isEdge(-atFirst) && tighten(cuts.low, -atFirst, 0, 1);
    return isEdge(*loop.count - atFirst - 1) && tighten(cuts.high, atFirst + 1, *loop.count, -1);
  }

  /// The value of `a predicate b` in the middle piece, if it can be given one.
  std::optional<bool> decide(CmpInst::Predicate predicate, Node *a, Node *b, const Block &where) {
    const Reading reading = CmpInst::isUnsigned(predicate) ? Reading::Unsigned : Reading::Signed;
    const std::optional<Form> left = forms.read(a, reading, where);
    const std::optional<Form> right = forms.read(b, reading, where);
    if (!left || !right)
      return std::nullopt;
    const Index gap = right->index - left->index;
    // Equal values count as ordered either way only where the predicate says so.
    for (const bool isLess : {true, false}) {
      const bool holdsIfOrdered = ICmpInst::isEquality(predicate) ? predicate == CmpInst::ICMP_NE
                                                                  : isLess == (ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate));
      const bool tieAgrees = CmpInst::isTrueWhenEqual(predicate) == holdsIfOrdered;
      if (keepNonNegative((isLess ? gap : -gap) - (tieAgrees ? 0 : 1), where))
        return holdsIfOrdered;
    }
    return std::nullopt;
  }

  void settle(Node &node, const Block &where) {
    if (node.operands.size() != 2)
      return;
    Node *a = node.operands[0];
    Node *b = node.operands[1];
    const Intrinsic::ID intrinsic = node.operation.intrinsic;
    if (node.is(Instruction::ICmp)) {
      if (const std::optional<bool> truth = decide(node.operation.predicate, a, b, where))
        cuts.inMiddle[&node] = graph.boolean(*truth);
    } else if (is_contained({Intrinsic::smin, Intrinsic::smax, Intrinsic::umin, Intrinsic::umax}, intrinsic)) {
      if (const std::optional<bool> first = decide(CmpInst::getNonStrictPredicate(MinMaxIntrinsic::getPredicate(intrinsic)), a, b, where))
        cuts.inMiddle[&node] = *first ? a : b;
    } else if (intrinsic == Intrinsic::usub_sat) {
      if (const std::optional<bool> positive = decide(CmpInst::ICMP_UGE, a, b, where))
        cuts.inMiddle[&node] = *positive ? graph.binary(Instruction::Sub, a, b) : graph.integer(a->type, 0);
    }
  }

  const Workbench &bench;
  const Block &loop;
  Graph &graph;
  Forms forms;
  Cuts cuts;
};

/// The iteration at which two accesses with different constant strides pass each other, rounded down.
std::optional<Index> crossingOf(const Access &a, const Access &b, const Block &loop, Graph &graph) {
  const Index gap = b.offset - a.offset;
  const std::optional<int64_t> closing = gap.slope(loop.counter).value_or(0).asConstant();
  const Index atFirst = gap.substitute(loop.counter, 0);
  const auto direction = [&](const Access &access) { return access.offset.slope(loop.counter).value_or(0).constant(); };
  if (a.base != b.base || (!a.writes && !b.writes) || !closing || *closing == 0 || !isInt<16>(*closing) ||
      loop.variesIn(atFirst) || WideInt{direction(a)} * direction(b) > 0)
    return std::nullopt;
  // Any cut is legal, so the quotient may be computed from a gap that has wrapped.
  const Index distance = *closing < 0 ? atFirst : -atFirst;
  const Index::Division exact = distance.dividedBy(std::abs(*closing));
  if (exact.remainder.isZero())
    return exact.quotient;
  if (!rangeOf(distance).within(Interval::ofSigned(64)))
    return std::nullopt;
  return graph.quotient(distance, std::abs(*closing));
}

} // namespace

OrRefusal<Nest> splitEdges(const Workbench &bench, const Block &loop) {
  const std::optional<Cuts> cuts = EdgeFinder(bench, loop).run();
  return cuts ? cut(bench, loop, *cuts) : refuse("it has no test that matters only at the ends of its range");
}

OrRefusal<Nest> splitAtCrossing(const Workbench &bench, const Block &loop) {
  const SmallVector<Access, 8> accesses = accessesIn(loop, *bench.nest.graph);
  for (const Access &second : accesses)
    for (const Access &first : make_range(accesses.begin(), &second))
      if (const std::optional<Index> crossing = crossingOf(first, second, loop, *bench.nest.graph))
        return cut(bench, loop, {*crossing, *crossing + 1, loop.expectedRuns / 2, loop.expectedRuns / 2});
  return refuse("none of its accesses cross");
}

} // namespace gyre
