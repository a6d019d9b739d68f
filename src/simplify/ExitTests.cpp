// An exit's count is the number of backedges taken before it leaves, if no other exit leaves first.
#include "simplify/Transforms.h"

#include "loop/Exits.h"
#include "support/Budget.h"
#include "support/Options.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gyre {
namespace {

cl::opt<bool> predictExits("gyre-predict-exits", cl::cat(optionCategory()), cl::init(true),
                           cl::desc("Work out before a loop without effects which exit it will take"));
cl::opt<bool> equalityTests("gyre-equality-tests", cl::cat(optionCategory()), cl::init(true),
                            cl::desc("Rewrite a loop's final test as an equality"));

bool isKnown(const SCEV *count) { return !isa<SCEVCouldNotCompute>(count); }

/// The comparisons that must each go one way for the loop to stay, and that nothing else reads.
SmallVector<ICmpInst *> partsOf(const ExitTest &test) {
  SmallVector<ICmpInst *> parts;
  SmallVector<Value *> pending{test.branch->getCondition()};
  while (!pending.empty()) {
    Value *condition = pending.pop_back_val();
    Value *left = nullptr;
    Value *right = nullptr;
    if (!condition->hasOneUse())
      continue;
    if (test.leavesIfTrue ? match(condition, m_LogicalOr(m_Value(left), m_Value(right)))
                          : match(condition, m_LogicalAnd(m_Value(left), m_Value(right))))
      pending.append({left, right});
    else if (auto *compare = dyn_cast<ICmpInst>(condition))
      parts.push_back(compare);
  }
  return parts;
}

/// A variable with a step of one that already poisons the test, so that testing it alone meets no new poison.
Value *unitCounterOf(const ExitTest &test, const LoopEdit &edit) {
  for (ICmpInst *compare : partsOf(test))
    for (Value *operand : compare->operands()) {
      const SCEVAddRecExpr *induction =
          operand->getType()->isIntegerTy() ? edit.inductionOf(operand) : nullptr;
      if (induction && induction->getOperand(1)->isOne() &&
          impliesPoison(operand, test.branch->getCondition()))
        return operand;
    }
  return nullptr;
}

/// Every rewrite here gives a test the outcome it had on each run, so counts found before it stay true.
class ExitSimplifier {
public:
  explicit ExitSimplifier(LoopEdit &edit)
      : edit(edit), evolution(edit.evolution), loop(edit.loop),
        tests(regularExitTests(loop, edit.analyses.LI, edit.analyses.DT)) {
    for (const ExitTest &test : tests) {
      counts.push_back(evolution.getExitCount(&loop, test.block()));
      bounds.push_back(evolution.getExitCount(&loop, test.block(), ScalarEvolution::SymbolicMaximum));
    }
  }

  void run() {
    bool changed = false;
    for (size_t index = 0; index < tests.size(); ++index)
      if (!loop.isLoopInvariant(tests[index].branch->getCondition()))
        changed |= decide(index) || makeInvariant(index);
    if (changed)
      evolution.forgetTopmostLoop(&loop);
    if (predictExits && predict())
      evolution.forgetTopmostLoop(&loop);
    edit.sweep();
  }

private:
  /// ScalarEvolution does not always conclude "at most" from "less", so ask both.
  bool isGuarded(ICmpInst::Predicate predicate, const SCEV *left, const SCEV *right) {
    return evolution.isLoopEntryGuardedByCond(&loop, predicate, left, right) ||
           (predicate == ICmpInst::ICMP_ULE &&
            evolution.isLoopEntryGuardedByCond(&loop, ICmpInst::ICMP_ULT, left, right));
  }

  /// `predicate` is unsigned "less" or "at most".
  bool holdsOnEntry(ICmpInst::Predicate predicate, const SCEV *left, const SCEV *right) {
    Type *type = evolution.getWiderType(left->getType(), right->getType());
    left = evolution.getNoopOrZeroExtend(left, type);
    right = evolution.getNoopOrZeroExtend(right, type);
    if (isGuarded(predicate, left, right))
      return true;
    // A count is usually n - 1, while the program tests n: 0 < n <= right gives n - 1 < right.
    const SCEV *trips = evolution.getAddExpr(left, evolution.getOne(type));
    if (isGuarded(ICmpInst::ICMP_ULE, trips, right) &&
        isGuarded(ICmpInst::ICMP_NE, trips, evolution.getZero(type)))
      return true;
    if (!guards)
      guards.emplace(ScalarEvolution::LoopGuards::collect(&loop, evolution));
    return evolution.isKnownPredicate(predicate, evolution.applyLoopGuards(left, *guards),
                                      evolution.applyLoopGuards(right, *guards));
  }

  /// Another exit leaves first if its count is smaller, or no larger and it comes earlier in the iteration.
  bool isForestalled(size_t index) {
    for (size_t other = 0; other < tests.size(); ++other)
      if (other != index && isKnown(bounds[other]) && budget.spend() &&
          holdsOnEntry(other < index ? ICmpInst::ICMP_ULE : ICmpInst::ICMP_ULT, bounds[other], counts[index]))
        return true;
    return false;
  }

  bool decide(size_t index) {
    const bool always = isKnown(bounds[index]) && bounds[index]->isZero();
    if (!always && !(isKnown(counts[index]) && isForestalled(index)))
      return false;
    if (!(always ? edit.begin("ExitTaken", "found an exit that the first iteration always takes")
                 : edit.begin("ExitNotTaken", "removed an exit that is never taken: another comes first")))
      return false;
    edit.release(tests[index].decide(always));
    return true;
  }

  /// The last iteration in which test `index` can run, as `other` bounds it; null if unknown in this type.
  const SCEV *lastIteration(size_t index, size_t other, Type *type) const {
    const SCEV *bound = bounds[other];
    if (!isKnown(bound) || evolution.getUnsignedRangeMax(bound).getActiveBits() > type->getIntegerBitWidth())
      return nullptr;
    bound = evolution.getTruncateOrZeroExtend(bound, type);
    // Where the subtraction wraps, the test never runs.
    return other < index ? evolution.getMinusSCEV(bound, evolution.getOne(type)) : bound;
  }

  /// An index that counts down by one and does not pass zero stays below any limit that it starts below.
  std::optional<ScalarEvolution::LoopInvariantPredicate>
  fallsAwayFromLimit(ICmpInst::Predicate stays, const SCEV *index, const SCEV *limit, const SCEV *last) {
    if (!asInduction(index, loop)) {
      std::swap(index, limit);
      stays = ICmpInst::getSwappedPredicate(stays);
    }
    const SCEVAddRecExpr *induction = asInduction(index, loop);
    if ((stays != ICmpInst::ICMP_ULT && stays != ICmpInst::ICMP_ULE) ||
        !evolution.isLoopInvariant(limit, &loop) || !induction->getOperand(1)->isAllOnesValue() ||
        !holdsOnEntry(ICmpInst::ICMP_ULE, last, induction->getStart()))
      return std::nullopt;
    return ScalarEvolution::LoopInvariantPredicate(stays, induction->getStart(), limit);
  }

  /// A monotonic test that passes in the last iteration can fail only in the first.
  bool makeInvariant(size_t index, ICmpInst &compare) {
    const ExitTest &test = tests[index];
    Type *type = compare.getOperand(0)->getType();
    if (!type->isIntegerTy() || compare.isEquality() || !loop.contains(&compare))
      return false;
    const ICmpInst::Predicate stays =
        test.leavesIfTrue ? compare.getInversePredicate() : compare.getPredicate();
    const SCEV *left = evolution.getSCEVAtScope(compare.getOperand(0), &loop);
    const SCEV *right = evolution.getSCEVAtScope(compare.getOperand(1), &loop);
    if (!asInduction(left, loop) && !asInduction(right, loop))
      return false;
    for (size_t other = 0; other < tests.size(); ++other) {
      const bool boundsItself = other == index && test.branch->getCondition() == &compare;
      const SCEV *last = boundsItself ? nullptr : lastIteration(index, other, type);
      if (!last || !budget.spend())
        continue;
      auto invariant = fallsAwayFromLimit(stays, left, right, last);
      if (!invariant)
        invariant = evolution.getLoopInvariantExitCondDuringFirstIterations(stays, left, right, &loop,
                                                                            test.branch, last);
      if (invariant)
        return edit.replaceWithInvariant(compare, *invariant, /*negate=*/test.leavesIfTrue);
    }
    return false;
  }

  bool makeInvariant(size_t index) {
    bool changed = false;
    for (ICmpInst *compare : partsOf(tests[index]))
      changed |= makeInvariant(index, *compare);
    return changed;
  }

  /// A loop without effects may leave in its first iteration by the exit that it would take in the end,
  /// provided that no value leaves by that exit. That is the first exit whose count is the loop's.
  bool predict() {
    SmallVector<BasicBlock *> exiting;
    loop.getExitingBlocks(exiting);
    if (tests.size() < 2 || exiting.size() != tests.size())
      return false;
    const SCEV *total = evolution.getBackedgeTakenCount(&loop);
    if (!isKnown(total) || !hasNoEffects(edit))
      return false;

    // Plan before changing any test: once a test is changed, the counts describe the old loop.
    SmallVector<std::pair<ExitTest, const SCEV *>> predictable;
    for (const ExitTest &test : tests) {
      if (isa<Constant>(test.branch->getCondition()))
        continue;
      const SCEV *count = evolution.getExitCount(&loop, test.block());
      if (!isKnown(count) || any_of(test.outside()->phis(), [](PHINode &phi) { return !phi.use_empty(); }))
        break;
      predictable.emplace_back(test, evolution.getNoopOrZeroExtend(count, total->getType()));
    }

    bool changed = false;
    for (const auto &[test, count] : predictable) {
      const std::optional<Expansion> last = edit.expander.plan(total, edit.entry());
      if (!last || !edit.expander.plan(count, edit.entry()) ||
          !edit.begin("ExitPredicted", "moved an exit test out of a loop that has no effects"))
        break;
      Value *lastValue = edit.expander.emit(*last);
      // Planned again, so that it shares what the total has just computed.
      Value *ownValue = edit.expander.emit(*edit.expander.plan(count, edit.entry()));
      edit.release(test.branch->getCondition());
      test.branch->setCondition(IRBuilder<>(edit.entry())
                                    .CreateICmp(test.leavesIfTrue ? ICmpInst::ICMP_EQ : ICmpInst::ICMP_NE,
                                                ownValue, lastValue, "exit.predicted"));
      changed = true;
    }
    return changed;
  }

  LoopEdit &edit;
  ScalarEvolution &evolution;
  const Loop &loop;
  SmallVector<ExitTest> tests;
  /// For each test, its exact count and an upper bound on it.
  SmallVector<const SCEV *> counts;
  SmallVector<const SCEV *> bounds;
  std::optional<ScalarEvolution::LoopGuards> guards;
  /// Pairs of exits compared.
  Budget budget{256};
};

} // namespace

void simplifyExitTests(LoopEdit &edit) { ExitSimplifier(edit).run(); }

void makeLatchTestEquality(LoopEdit &edit) {
  const std::optional<ExitTest> test = exitTestOf(*edit.loop.getLoopLatch(), edit.loop);
  Value *counter = equalityTests && test ? unitCounterOf(*test, edit) : nullptr;
  if (!counter)
    return;
  Value *condition = test->branch->getCondition();
  if (auto *compare = dyn_cast<ICmpInst>(condition); compare && compare->isEquality())
    return;
  // With a count no wider than itself, the counter cannot reach its last value early.
  const SCEV *count = edit.evolution.getExitCount(&edit.loop, test->block());
  if (!isKnown(count) || count->getType()->getIntegerBitWidth() > counter->getType()->getIntegerBitWidth())
    return;
  const SCEV *limit = edit.inductionOf(counter)->evaluateAtIteration(count, edit.evolution);
  // Making one test of several saves work in every iteration, and so may cost more beforehand.
  const std::optional<Expansion> expansion = edit.planCheaply(limit, isa<ICmpInst>(condition) ? 1 : 2);
  if (!expansion || !edit.begin("EqualityTest", "rewrote the loop's test as an equality"))
    return;
  Value *last = edit.expander.emit(*expansion);
  test->branch->setCondition(
      IRBuilder<>(test->branch)
          .CreateICmp(test->leavesIfTrue ? ICmpInst::ICMP_EQ : ICmpInst::ICMP_NE, counter, last, "last"));
  edit.release(condition);
  edit.sweep();
}

} // namespace gyre
