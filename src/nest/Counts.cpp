#include "nest/Counts.h"

#include "nest/Ranges.h"
#include "nest/Rewrite.h"

#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;

namespace gyre {
namespace {

/// `left predicate right` holds; relations are turned so that the left side is the smaller.
struct Relation {
  CmpInst::Predicate predicate;
  Node *left;
  Node *right;

  static std::optional<Relation> of(Literal literal) {
    const Node *compare = literal.condition;
    if (!compare->is(Instruction::ICmp) || !hasForm(compare->operands[0]->type))
      return std::nullopt;
    const CmpInst::Predicate predicate = literal.truth
                                             ? compare->operation.predicate
                                             : CmpInst::getInversePredicate(compare->operation.predicate);
    if (ICmpInst::isGT(predicate) || ICmpInst::isGE(predicate))
      return Relation{CmpInst::getSwappedPredicate(predicate), compare->operands[1], compare->operands[0]};
    return Relation{predicate, compare->operands[0], compare->operands[1]};
  }

  [[nodiscard]] bool isOrder() const { return ICmpInst::isRelational(predicate); }
  [[nodiscard]] int64_t leastGap() const { return CmpInst::isStrictPredicate(predicate) ? 1 : 0; }
  [[nodiscard]] Reading exactReading() const {
    return CmpInst::isSigned(predicate) ? Reading::Signed : Reading::Unsigned;
  }
};

/// An index that changes by a constant in each iteration.
struct Progression {
  Index first;
  int64_t step;
};

std::optional<Progression> progressionOf(const Index &index, const Block &loop) {
  constexpr int64_t largestStep = int64_t{1} << 32;
  const std::optional<Index> slope = index.slope(loop.counter);
  const Index first = index.substitute(loop.counter, 0);
  if (!slope || !slope->asConstant() || Interval::exactly(slope->constant()).magnitude() > largestStep ||
      loop.variesIn(first))
    return std::nullopt;
  return Progression{first, slope->constant()};
}

class Counter {
public:
  Counter(Nest &nest, Block &loop, ArrayRef<Node *> entry, Forms::Outlook outlook, Budget &budget)
      : nest(nest), graph(*nest.graph), loop(loop), entry(entry), outlook(outlook), budget(budget) {}

  void run();
  bool assumeChecks();

private:
  /// Both sides of a relation, as integers.
  struct Sides {
    Index left;
    Index right;
    Assumptions needs;
    unsigned bits;
  };
  std::optional<Sides> sidesOf(const Relation &relation, Reading reading, Forms &forms);
  void learnFrom(const Relation &relation, Forms &forms);
  void learnFacts();
  void addFact(const Index &fact);
  bool attempt(function_ref<bool(Forms &)> method);
  bool settle(const Index &count, ArrayRef<Assumption> needs);
  bool countOrder(const Relation &relation, Forms &forms);
  bool countInequality(const Relation &relation, Forms &forms);
  Node *repeatsOf(const Relation &relation, bool exact, Forms &forms, Assumptions &needs);
  Node *repeatsWhileUnequal(const Sides &sides, bool exact, Assumptions &needs);
  Node *repeatsWhileOrdered(const Relation &relation, const Sides &sides, bool exact, Assumptions &needs);
  Node *iterationsWhile(SmallVectorImpl<Literal> &stays, Forms &forms, Assumptions &needs);
  void findLimit();
  bool countIterationsBeforeAnyExit(ArrayRef<Literal> stays, Forms &forms);

  Nest &nest;
  Graph &graph;
  Block &loop;
  ArrayRef<Node *> entry;
  Forms::Outlook outlook;
  Budget &budget;
};

std::optional<Counter::Sides> Counter::sidesOf(const Relation &relation, Reading reading, Forms &forms) {
  const std::optional<Form> left = forms.read(relation.left, reading, loop);
  const std::optional<Form> right = forms.read(relation.right, reading, loop);
  if (!left || !right)
    return std::nullopt;
  const auto value = [&](const Form &form) {
    return form.base ? graph.addressOf(form.base) + form.index : form.index;
  };
  Sides sides{value(*left), value(*right), left->needs,
              static_cast<unsigned>(graph.layout.getTypeSizeInBits(relation.left->type))};
  append_range(sides.needs, right->needs);
  return sides;
}

void Counter::addFact(const Index &fact) {
  if (fact.exact() && !fact.terms().empty() && !is_contained(loop.facts, fact))
    loop.facts.push_back(fact);
}

void Counter::learnFrom(const Relation &relation, Forms &forms) {
  const bool unequal = relation.predicate == CmpInst::ICMP_NE;
  const Reading order = relation.isOrder() ? relation.exactReading() : Reading::Signed;
  const std::optional<Sides> sides = sidesOf(relation, unequal ? Reading::Modular : order, forms);
  if (!sides)
    return;
  const Index gap = sides->right - sides->left;
  if (!unequal) {
    addFact(gap - relation.leastGap());
    if (relation.predicate == CmpInst::ICMP_EQ)
      addFact(-gap);
    return;
  }
  if (sides->bits < 64)
    addFact(graph.unsignedValue(-gap, sides->bits) - 1);
  for (const Index &distance : {gap, -gap})
    if (Prover(graph, loop, budget).nonNegative(distance))
      addFact(distance - 1);
}

void Counter::learnFacts() {
  Forms forms(nest, Forms::Outlook::Certain, budget);
  for (Node *condition : entry)
    for (const Literal literal : conjuncts(condition))
      if (const std::optional<Relation> relation = Relation::of(literal);
          relation && !relation->left->type->isPointerTy())
        learnFrom(*relation, forms);
}

/// Runs one way of counting, and forgets what it assumed if it fails.
bool Counter::attempt(function_ref<bool(Forms &)> method) {
  const size_t assumptions = nest.assumptions.size();
  const size_t topFacts = nest.top->facts.size();
  const size_t ownFacts = loop.facts.size();
  Forms forms(nest, outlook, budget);
  if (method(forms) && (outlook == Forms::Outlook::Hopeful || nest.assumptions.size() == assumptions))
    return true;
  loop.count.reset();
  nest.assumptions.truncate(assumptions);
  nest.top->facts.truncate(topFacts);
  loop.facts.truncate(ownFacts);
  return false;
}

// The needs may be about the counter itself. If they hold for every iteration below the count, then by
// induction the exit test has its form in each of them, and the count is right.
bool Counter::settle(const Index &count, ArrayRef<Assumption> needs) {
  Assumptions own;
  Assumptions outer;
  for (const Assumption &need : needs)
    (loop.variesIn(need.index) ? own : outer).push_back(need);
  if (!count.exact() || !commit(nest, outer, loop, budget))
    return false;
  loop.count = count;
  return commit(nest, own, loop, budget);
}

bool Counter::countOrder(const Relation &relation, Forms &forms) {
  std::optional<Sides> sides = sidesOf(relation, relation.exactReading(), forms);
  const std::optional<Progression> gap =
      sides ? progressionOf(sides->right - sides->left - relation.leastGap(), loop) : std::nullopt;
  if (!gap || gap->step >= 0)
    return false;
  // An unsigned entry test says something only once the bound is known to be below 2^63.
  Assumptions early;
  copy_if(sides->needs, std::back_inserter(early),
          [&](const Assumption &need) { return !loop.variesIn(need.index); });
  if (!commit(nest, early, loop, budget))
    return false;
  if (!early.empty())
    learnFacts();

  const int64_t step = -gap->step;
  const Index span = gap->first + (2 * step);
  const bool entered = Prover(graph, loop, budget).nonNegative(span - step);
  if (step > 1 || !entered)
    sides->needs.push_back(Assumption::representable(span));
  const Index count = graph.quotient(span, step);
  if (!settle(entered ? count : graph.maximum(count, 1), sides->needs))
    return false;
  if (entered && step > 1)
    addFact(span - count * step);
  return true;
}

bool Counter::countInequality(const Relation &relation, Forms &forms) {
  std::optional<Sides> sides = sidesOf(relation, Reading::Modular, forms);
  const std::optional<Progression> gap = progressionOf(sides->right - sides->left, loop);
  if (!gap || gap->step == 0)
    return false;
  const Index distance = gap->step < 0 ? gap->first : -gap->first;
  const int64_t step = std::abs(gap->step);
  const Index::Division repeats = distance.dividedBy(step);
  if (!repeats.remainder.isZero())
    return false;
  // The true distance is `distance` modulo 2^bits. At 64 bits it is also small, or the loop would never end,
  // so only one value in a range this wide can be meant.
  constexpr WideInt turn = WideInt{1} << 64;
  const bool unambiguous =
      sides->bits == 64 && step <= 64 && rangeOf(distance).within({(mostIterations * step) - turn, turn - 1});
  const Interval range = Interval::ofUnsigned(std::min(sides->bits, 63U));
  if (!unambiguous && !Prover(graph, loop, budget).within(distance, range)) {
    if (!nest.root->variesIn(distance)) {
      const Index count = graph.unsignedValue(distance + 1, sides->bits);
      return step == 1 && sides->bits < 64 && Prover(graph, loop, budget).nonNegative(count - 1) &&
             settle(count, sides->needs);
    }
    sides->needs.push_back(Assumption::nonNegative(distance));
    sides->needs.push_back(sides->bits == 64
                               ? Assumption::representable(distance)
                               : Assumption::nonNegative(static_cast<int64_t>(range.high) - distance));
  }
  return settle(repeats.quotient + 1, sides->needs);
}

Node *Counter::repeatsWhileUnequal(const Sides &sides, bool exact, Assumptions &needs) {
  const std::optional<Progression> gap = progressionOf(sides.right - sides.left, loop);
  if (!gap || gap->step == 0 || !isIntN(sides.bits, gap->step))
    return nullptr;
  Node *distance = graph.index(gap->step < 0 ? gap->first : -gap->first, graph.integerType(sides.bits));
  distance = graph.resize(distance, graph.countType(), false);
  const int64_t step = std::abs(gap->step);
  // A power of two that does not divide the distance would step over the bound for ever.
  if (exact && step > 1 && !(isPowerOf2_64(step) && isMustProgress(loop.origin)))
    needs.push_back(Assumption::holds(graph.compare(
        CmpInst::ICMP_EQ, graph.binary(Instruction::URem, distance, graph.index(step)), graph.index(0))));
  return graph.binary(Instruction::UDiv, distance, graph.index(step));
}

Node *Counter::repeatsWhileOrdered(const Relation &relation, const Sides &sides, bool exact,
                                   Assumptions &needs) {
  const std::optional<Progression> left = progressionOf(sides.left, loop);
  const std::optional<Progression> right = progressionOf(sides.right, loop);
  if (!left || !right || left->step < 0 || right->step > 0)
    return nullptr;
  const int64_t step = left->step - right->step;
  if (step <= 0 || !isIntN(sides.bits, step))
    return nullptr;
  Type *type = graph.integerType(sides.bits);
  Node *low = graph.index(left->first, type);
  Node *high = graph.index(right->first, type);
  // The moving side must not wrap around as it passes the bound.
  if (const int64_t overshoot = step - relation.leastGap(); exact && overshoot > 0) {
    const bool isSigned = CmpInst::isSigned(relation.predicate);
    const APInt least = isSigned ? APInt::getSignedMinValue(sides.bits) : APInt::getZero(sides.bits);
    const CmpInst::Predicate atMost = CmpInst::getNonStrictPredicate(relation.predicate);
    const auto limit = [&](const APInt &value) { return graph.integer(type, value.getSExtValue()); };
    if (left->step != 0)
      needs.push_back(Assumption::holds(graph.compare(atMost, high, limit(~least - overshoot))));
    if (right->step != 0)
      needs.push_back(Assumption::holds(graph.compare(atMost, limit(least + overshoot), low)));
  }
  Node *gap = graph.index(right->first - left->first - relation.leastGap(), type);
  Node *whole =
      graph.binary(Instruction::UDiv, graph.resize(gap, graph.countType(), false), graph.index(step));
  return graph.select(graph.compare(relation.predicate, low, high),
                      graph.binary(Instruction::Add, whole, graph.index(1)), graph.index(0));
}

/// How many times in a row the relation holds, unsigned and in the source's own wrapping arithmetic; unless
/// `exact`, perhaps fewer. This always applies, but says nothing that later proofs can use.
Node *Counter::repeatsOf(const Relation &relation, bool exact, Forms &forms, Assumptions &needs) {
  const std::optional<Sides> sides = sidesOf(relation, Reading::Modular, forms);
  append_range(needs, sides->needs);
  if (relation.isOrder())
    return repeatsWhileOrdered(relation, *sides, exact, needs);
  return relation.predicate == CmpInst::ICMP_NE ? repeatsWhileUnequal(*sides, exact, needs) : nullptr;
}

/// The iterations in which all the countable ones of `stays` hold, unsigned; null if there are none. The
/// others are removed from the list.
Node *Counter::iterationsWhile(SmallVectorImpl<Literal> &stays, Forms &forms, Assumptions &needs) {
  Node *count = nullptr;
  erase_if(stays, [&](Literal stay) {
    if (stay.condition->isInvariant()) {
      needs.push_back(Assumption::holds(graph.holds(stay)));
      return false;
    }
    const std::optional<Relation> relation = Relation::of(stay);
    Assumptions own;
    Node *repeats = relation ? repeatsOf(*relation, false, forms, own) : nullptr;
    if (!repeats)
      return true;
    append_range(needs, own);
    // The source may leave before it ever looks at this exit's bound, which may then be poison.
    repeats = graph.freeze(repeats);
    count = count ? graph.intrinsic(Intrinsic::umin, count->type, {count, repeats}) : repeats;
    return false;
  });
  return count;
}

bool Counter::countIterationsBeforeAnyExit(ArrayRef<Literal> stays, Forms &forms) {
  Assumptions needs;
  SmallVector<Literal, 2> countable(stays);
  Node *count = iterationsWhile(countable, forms, needs);
  if (!count || countable.size() < stays.size() || outlook == Forms::Outlook::Certain)
    return false;
  needs.push_back(Assumption::nonNegative(symbolOrConstant(count) - 1));
  if (!settle(symbolOrConstant(count), needs))
    return false;
  Substitution staying(graph);
  for (const Literal stay : stays)
    staying.set(stay.condition, graph.boolean(stay.truth));
  nest.exits.clear();
  rewriteInPlace(nest, staying);
  return true;
}

void Counter::findLimit() {
  Forms forms(nest, Forms::Outlook::Certain, budget);
  SmallVector<Literal, 2> countable = conjuncts(loop.repeat);
  erase_if(countable, [](Literal stay) { return stay.condition->isInvariant(); });
  Assumptions none;
  loop.limit = iterationsWhile(countable, forms, none);
  loop.stays = map_to_vector<1>(countable, [this](Literal stay) { return graph.holds(stay); });
}

/// The checks, with each `max(start, size)` replaced by `size` and one more check that this is right. An
/// inner loop's check takes that form when it is hoisted.
SmallVector<Node *, 4> withoutMaxima(ArrayRef<Node *> checks, Graph &graph) {
  SmallVector<Node *, 4> result;
  Substitution map(graph, [&](Node *node) -> Node * {
    const bool isSigned = node->isIntrinsic(Intrinsic::smax);
    if ((!isSigned && !node->isIntrinsic(Intrinsic::umax)) ||
        node->operands[0]->isInvariant() == node->operands[1]->isInvariant())
      return nullptr;
    const unsigned fixed = node->operands[0]->isInvariant() ? 0 : 1;
    result.push_back(graph.compare(isSigned ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE,
                                   node->operands[1 - fixed], node->operands[fixed]));
    return node->operands[fixed];
  });
  for (Node *check : checks)
    result.push_back(map(check));
  return result;
}

/// A test that is shown to hold is not poison, so freezing it changes nothing.
Literal withoutFreeze(Literal literal) {
  return literal.condition->is(Instruction::Freeze) ? Literal{literal.condition->operands[0], literal.truth}
                                                    : literal;
}

bool Counter::assumeChecks() {
  Forms forms(nest, outlook, budget);
  for (Node *check : withoutMaxima(std::exchange(loop.checks, {}), *nest.graph))
    for (const Literal literal : conjuncts(check)) {
      if (literal.condition->isInvariant()) {
        nest.assume({Assumption::holds(graph.holds(literal))});
        continue;
      }
      std::optional<Relation> relation = Relation::of(withoutFreeze(literal));
      // LLVM turns `i < size` into `i != size` once it knows that i starts below.
      const bool unequal = relation && relation->predicate == CmpInst::ICMP_NE;
      std::optional<Sides> sides =
          relation && (unequal || relation->isOrder())
              ? sidesOf(*relation, unequal ? Reading::Signed : relation->exactReading(), forms)
              : std::nullopt;
      if (!sides)
        return false;
      Index gap = sides->right - sides->left;
      if (unequal && loop.variesIn(sides->right))
        gap = -gap;
      sides->needs.push_back(Assumption::nonNegative(gap - (unequal ? 1 : relation->leastGap())));
      if (!commit(nest, sides->needs, loop, budget))
        return false;
    }
  return true;
}

void Counter::run() {
  learnFacts();
  SmallVector<Literal, 2> stays;
  for (Node *stay : loop.stays)
    append_range(stays, conjuncts(stay));
  const bool onlyAtLatch = stays.size() == 1 && loop.stays.size() == 1 && loop.leavesAtLatch;
  const std::optional<Relation> relation = onlyAtLatch ? Relation::of(stays[0]) : std::nullopt;
  const auto byIndex = [&](Forms &forms) {
    return relation->isOrder() ? countOrder(*relation, forms)
                               : relation->predicate == CmpInst::ICMP_NE && countInequality(*relation, forms);
  };
  const auto byValue = [&](Forms &forms) {
    Assumptions needs;
    Node *repeats = repeatsOf(*relation, true, forms, needs);
    return repeats && settle(symbolOrConstant(repeats) + 1, needs);
  };
  const auto beforeAnyExit = [&](Forms &forms) { return countIterationsBeforeAnyExit(stays, forms); };
  if (relation ? !attempt(byIndex) && !attempt(byValue) : &loop != nest.root || !attempt(beforeAnyExit)) {
    if (&loop == nest.root)
      findLimit();
    return;
  }
  addFact(*loop.count - 1);
  loop.repeat = nullptr;
  loop.stays.clear();
}

} // namespace

bool alwaysHolds(const Nest &nest, Literal literal, const Block &where, Budget &budget) {
  const std::optional<Relation> relation = Relation::of(literal);
  if (!relation || relation->predicate == CmpInst::ICMP_EQ)
    return false;
  Forms forms(nest, Forms::Outlook::Certain, budget);
  Prover prover(*nest.graph, where, budget);
  const auto holdsIn = [&](Reading reading) {
    const std::optional<Form> left = forms.read(relation->left, reading, where);
    const std::optional<Form> right = forms.read(relation->right, reading, where);
    if (!left || !right)
      return false;
    const Index gap = right->index - left->index;
    return relation->isOrder() ? prover.nonNegative(gap - relation->leastGap())
                               : prover.negative(gap) || prover.negative(-gap);
  };
  return relation->isOrder() ? holdsIn(relation->exactReading())
                             : holdsIn(Reading::Signed) || holdsIn(Reading::Unsigned);
}

bool assumeChecksPass(Nest &nest, Budget &budget) {
  bool testable = true;
  forEachStep(*nest.top, [&](const Node *step) {
    if (step->kind == Kind::Nested && !step->block->checks.empty())
      testable = testable && Counter(nest, *step->block, {}, Forms::Outlook::Hopeful, budget).assumeChecks();
  });
  return testable;
}

void countLoops(Nest &nest, ArrayRef<Node *> known, Forms::Outlook outlook, Budget &budget) {
  for (Block *loop : loopsIn(*nest.root))
    Counter(nest, *loop, loop == nest.root ? known : ArrayRef(loop->owner->mask), outlook, budget).run();
}

} // namespace gyre
