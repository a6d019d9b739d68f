#include "unroll/PeelGains.h"

#include "loop/Exits.h"
#include "loop/LoopEdit.h"
#include "support/Budget.h"

#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gyre {
namespace {

/// `induction predicate bound`, where the bound is invariant.
struct InductionTest {
  ICmpInst::Predicate predicate;
  const SCEVAddRecExpr *induction;
  const SCEV *bound;
};

/// The comparisons, minima and maxima of an induction variable with an invariant, other than exit tests.
SmallVector<InductionTest> inductionTests(const Loop &loop, ScalarEvolution &evolution) {
  constexpr size_t mostTests = 32;
  SmallVector<InductionTest> tests;
  const auto consider = [&](ICmpInst::Predicate predicate, Value *left, Value *right) {
    if (loop.isLoopInvariant(left)) {
      std::swap(left, right);
      predicate = ICmpInst::getSwappedPredicate(predicate);
    }
    if (!left->getType()->isIntegerTy() || !loop.isLoopInvariant(right))
      return;
    if (const SCEVAddRecExpr *induction = asInduction(evolution.getSCEV(left), loop))
      tests.push_back({.predicate = predicate, .induction = induction, .bound = evolution.getSCEV(right)});
  };
  const auto isExit = [&](User *user) {
    auto *branch = dyn_cast<BranchInst>(user);
    return branch && exitTestOf(*branch->getParent(), loop);
  };
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block) {
      if (auto *compare = dyn_cast<ICmpInst>(&instruction); compare && !all_of(compare->users(), isExit))
        consider(compare->getPredicate(), compare->getOperand(0), compare->getOperand(1));
      if (auto *extreme = dyn_cast<MinMaxIntrinsic>(&instruction))
        consider(extreme->getPredicate(), extreme->getLHS(), extreme->getRHS());
      if (tests.size() >= mostTests)
        return tests;
    }
  return tests;
}

/// The number of iterations after which a test always goes the same way; zero if beyond `limit`.
unsigned settlesAfter(const InductionTest &test, unsigned limit, ScalarEvolution &evolution) {
  const bool isEquality = ICmpInst::isEquality(test.predicate);
  if (isEquality ? !test.induction->hasNoSelfWrap()
                 : !evolution.getMonotonicPredicateType(test.induction, test.predicate))
    return 0;
  const auto outcome = [&](unsigned iteration) {
    const SCEV *value =
        test.induction->evaluateAtIteration(evolution.getConstant(APInt(64, iteration)), evolution);
    return evolution.evaluatePredicate(isEquality ? ICmpInst::ICMP_EQ : test.predicate, value, test.bound);
  };
  const std::optional<bool> first = outcome(0);
  std::optional<bool> previous = first;
  for (unsigned iteration = 1; previous && iteration <= limit; ++iteration) {
    const std::optional<bool> current = outcome(iteration);
    // A variable that does not wrap equals the bound at most once; a monotonic test changes at most once.
    if (isEquality ? *previous : current && current != first)
      return iteration;
    previous = current;
  }
  return 0;
}

/// After how many iterations a value stays the same, or follows an induction variable.
class Settling {
public:
  Settling(const Loop &loop, ScalarEvolution &evolution) : loop(loop), evolution(evolution) {}

  std::optional<unsigned> untilInvariant(Value *value) {
    if (loop.isLoopInvariant(value))
      return 0;
    // A value met again while it is being worked out depends on itself, and never settles.
    if (const auto [known, isNew] = memo.try_emplace(value); !isNew || !budget.spend())
      return known->second;
    const std::optional<unsigned> count = workOut(*cast<Instruction>(value));
    return memo[value] = count;
  }

  /// A phi that only passes on an induction variable, as `previous = i` does, is one after the first trip.
  [[nodiscard]] std::optional<unsigned> untilInduction(PHINode &phi, unsigned limit) const {
    Value *value = &phi;
    for (unsigned delay = 0; delay <= limit && phi.getType()->isIntegerTy(); ++delay) {
      if (asInduction(evolution.getSCEV(value), loop))
        return delay;
      auto *carrier = dyn_cast<PHINode>(value);
      if (!carrier || carrier->getParent() != loop.getHeader())
        break;
      value = carrier->getIncomingValueForBlock(loop.getLoopLatch());
    }
    return std::nullopt;
  }

private:
  std::optional<unsigned> workOut(Instruction &instruction) {
    if (auto *phi = dyn_cast<PHINode>(&instruction); phi && phi->getParent() == loop.getHeader()) {
      const std::optional<unsigned> input =
          untilInvariant(phi->getIncomingValueForBlock(loop.getLoopLatch()));
      return input ? std::optional(*input + 1) : std::nullopt;
    }
    if (!isa<BinaryOperator, CastInst, CmpInst>(instruction))
      return std::nullopt;
    unsigned slowest = 0;
    for (Value *operand : instruction.operands()) {
      const std::optional<unsigned> count = untilInvariant(operand);
      if (!count)
        return std::nullopt;
      slowest = std::max(slowest, *count);
    }
    return slowest;
  }

  const Loop &loop;
  ScalarEvolution &evolution;
  SmallDenseMap<const Value *, std::optional<unsigned>, 16> memo;
  Budget budget{128};
};

/// In a loop that only reads and whose side exits are failures, an invariant load behind such an exit cannot
/// move out, as it might fault. Once one iteration has run it, it is known not to.
bool firstIterationProvesLoad(const Loop &loop, LoopStandardAnalysisResults &analyses) {
  SmallVector<BasicBlock *> sideExits;
  loop.getUniqueNonLatchExitBlocks(sideExits);
  if (sideExits.empty() ||
      !all_of(sideExits, [](const BasicBlock *exit) { return isa<UnreachableInst>(exit->getTerminator()); }))
    return false;
  bool found = false;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block) {
      if (instruction.mayWriteToMemory())
        return false;
      auto *load = dyn_cast<LoadInst>(&instruction);
      found |= load && block != loop.getHeader() && loop.isLoopInvariant(load->getPointerOperand()) &&
               analyses.DT.dominates(block, loop.getLoopLatch()) &&
               !isDereferenceablePointer(load->getPointerOperand(), load->getType(), load->getDataLayout(),
                                         load, &analyses.AC, &analyses.DT);
    }
  return found;
}

} // namespace

PeelGain gainFromPeelingFirst(Loop &loop, unsigned limit, LoopStandardAnalysisResults &analyses) {
  PeelGain best;
  const auto offer = [&](std::optional<unsigned> count, const char *reason) {
    if (count && *count > best.count && *count <= limit)
      best = {.count = *count, .reason = reason};
  };
  Settling settling(loop, analyses.SE);
  for (PHINode &phi : loop.getHeader()->phis()) {
    offer(settling.untilInvariant(&phi), "a carried value then stays the same");
    offer(settling.untilInduction(phi, limit), "a carried value then follows the counter");
  }
  for (const InductionTest &test : inductionTests(loop, analyses.SE))
    offer(settlesAfter(test, limit, analyses.SE), "a test then always goes the same way");
  if (best.count == 0 && firstIterationProvesLoad(loop, analyses))
    offer(1, "a load can then leave the loop");
  return best;
}

bool gainsFromPeelingLast(const Loop &loop, LoopStandardAnalysisResults &analyses) {
  ScalarEvolution &evolution = analyses.SE;
  const SCEV *backedges = evolution.getBackedgeTakenCount(&loop);
  if (isa<SCEVCouldNotCompute>(backedges) || loop.getExitingBlock() != loop.getLoopLatch())
    return false;
  return any_of(inductionTests(loop, evolution), [&](const InductionTest &test) {
    // The bound must be the variable's last value, and the test must tell that value from those before it.
    const SCEV *step = test.induction->getOperand(1);
    const bool singlesOutLast =
        ICmpInst::isEquality(test.predicate) ||
        (step->isOne() && (ICmpInst::isLT(test.predicate) || ICmpInst::isGE(test.predicate)));
    const SCEV *last = test.induction->evaluateAtIteration(backedges, evolution);
    return singlesOutLast && test.induction->hasNoSelfWrap() &&
           evolution.isLoopEntryGuardedByCond(&loop, ICmpInst::ICMP_EQ, last, test.bound);
  });
}

} // namespace gyre
