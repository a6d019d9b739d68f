#include "loop/RangeFolding.h"

#include "support/Budget.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gyre {
namespace {

class RangeFolder {
public:
  explicit RangeFolder(LoopEdit &edit) : edit(edit), evolution(edit.evolution), loop(edit.loop) {}

  void run() {
    for (PHINode &phi : loop.getHeader()->phis())
      if (const SCEV *induction = edit.inductionOf(&phi)) {
        originals.try_emplace(induction, &phi);
        if (Instruction *increment = directIncrement(phi, loop))
          originals.try_emplace(evolution.getSCEV(increment), increment);
        visitUsersOf(phi);
      }
    Budget budget(2000);
    for (size_t next = 0; next < pending.size() && budget.spend(); ++next) {
      Instruction &user = *pending[next];
      if (!user.use_empty() && !fold(user) && followsInduction(user))
        visitUsersOf(user);
    }
    edit.sweep();
  }

private:
  void visitUsersOf(Value &value) {
    for (User *user : value.users())
      if (auto *instruction = cast<Instruction>(user);
          loop.contains(instruction) && !isa<PHINode>(instruction))
        pending.insert(instruction);
  }

  /// Addresses matter only where they are compared or subtracted.
  static bool isOnlyAccessed(const Instruction &instruction) {
    return isa<GetElementPtrInst>(instruction) && all_of(instruction.users(), IsaPred<LoadInst, StoreInst>);
  }

  bool followsInduction(Instruction &instruction) const {
    return evolution.isSCEVable(instruction.getType()) && !isOnlyAccessed(instruction) &&
           evolution.hasComputableLoopEvolution(evolution.getSCEV(&instruction), &loop);
  }

  /// An operand's value as its user sees it, after any inner loops have ended.
  const SCEV *operandOf(const Instruction &user, unsigned index) const {
    return evolution.getSCEVAtScope(user.getOperand(index), edit.analyses.LI.getLoopFor(user.getParent()));
  }

  bool replace(Instruction &old, StringRef name, const Twine &text,
               function_ref<Value *(IRBuilder<> &)> build) {
    if (!edit.begin(name, text))
      return false;
    IRBuilder<> builder(&old);
    Value *replacement = build(builder);
    visitUsersOf(old);
    edit.replace(old, replacement);
    return true;
  }

  bool replace(Instruction &old, StringRef name, const Twine &text, Value *replacement) {
    return replace(old, name, text, [&](IRBuilder<> &) { return replacement; });
  }

  /// True if the instruction was replaced.
  bool fold(Instruction &user) {
    if (auto *compare = dyn_cast<ICmpInst>(&user))
      return evolution.isSCEVable(compare->getOperand(0)->getType()) && foldCompare(*compare);
    if (auto *checked = dyn_cast<BinaryOpIntrinsic>(&user))
      return checked->getLHS()->getType()->isIntegerTy() && foldChecked(*checked);
    if (!evolution.isSCEVable(user.getType()) || isOnlyAccessed(user))
      return false;
    if (auto *extreme = dyn_cast<MinMaxIntrinsic>(&user))
      return foldExtreme(*extreme);
    if (user.isIntDivRem() && foldDivision(cast<BinaryOperator>(user)))
      return true;
    if (foldRepeat(user) || foldInvariant(user))
      return true;
    if (const auto flags = provableFlags(user, evolution);
        flags && edit.begin("NoWrap", "proved that induction arithmetic does not wrap"))
      addFlags(user, *flags);
    return false;
  }

  /// The latest point that precedes every use: more conditions are known there.
  Instruction *whereUsed(Instruction &value) const {
    Instruction *common = nullptr;
    for (User *user : value.users()) {
      auto *instruction = cast<Instruction>(user);
      if (isa<PHINode>(instruction) || !edit.analyses.DT.isReachableFromEntry(instruction->getParent()))
        return &value;
      common = common ? edit.analyses.DT.findNearestCommonDominator(common, instruction) : instruction;
    }
    return common;
  }

  bool foldCompare(ICmpInst &compare) {
    // `samesign` is left out of every query: it is a promise about this instruction alone.
    const ICmpInst::Predicate predicate = compare.getPredicate();
    const SCEV *left = operandOf(compare, 0);
    const SCEV *right = operandOf(compare, 1);
    if (!isOnlyExitTest(compare)) {
      if (const std::optional<bool> outcome =
              evolution.evaluatePredicateAt(predicate, left, right, whereUsed(compare)))
        return replace(compare, "DecidedTest", "removed a test that the loop's range decides",
                       ConstantInt::getBool(compare.getType(), *outcome));
      if (const auto invariant = evolution.getLoopInvariantPredicate(predicate, left, right, &loop, &compare);
          invariant && edit.replaceWithInvariant(compare, *invariant))
        return true;
    }
    if (foldTruncatedCompare(compare))
      return true;
    if (compare.isSigned() && evolution.isKnownNonNegative(left) && evolution.isKnownNonNegative(right) &&
        edit.begin("UnsignedTest", "made a test of non-negative values unsigned")) {
      compare.setPredicate(compare.getUnsignedPredicate());
      compare.setSameSign();
    }
    return false;
  }

  /// Such a test goes both ways unless the loop runs once, which its count shows at a lower price.
  [[nodiscard]] bool isOnlyExitTest(const ICmpInst &compare) const {
    const BasicBlock *latch = loop.getLoopLatch();
    return compare.hasOneUse() && compare.user_back() == latch->getTerminator() &&
           loop.getExitingBlock() == latch && evolution.hasLoopInvariantBackedgeTakenCount(&loop);
  }

  /// trunc(i) < n is i < extend(n), where the truncation loses nothing.
  bool foldTruncatedCompare(ICmpInst &compare) {
    auto *narrow = dyn_cast<TruncInst>(compare.getOperand(0));
    Value *bound = compare.getOperand(1);
    if (!narrow || !loop.isLoopInvariant(bound) || !all_of(narrow->users(), IsaPred<ICmpInst>))
      return false;
    Value *wide = narrow->getOperand(0);
    const SCEV *induction = edit.inductionOf(wide);
    if (!induction)
      return false;
    // Sign extension keeps both orders; zero extension only the unsigned one.
    const SCEV *truncated = evolution.getSCEV(narrow);
    const bool byZeros =
        !compare.isSigned() && evolution.getZeroExtendExpr(truncated, wide->getType()) == induction;
    if (!byZeros && evolution.getSignExtendExpr(truncated, wide->getType()) != induction)
      return false;
    return replace(compare, "WideTest", "compared an induction variable without truncating it",
                   [&](IRBuilder<> &builder) {
                     return builder.CreateICmp(compare.getPredicate(), wide,
                                               edit.extend(bound, wide->getType(), !byZeros, &compare));
                   });
  }

  bool foldDivision(BinaryOperator &division) {
    const SCEV *dividend = operandOf(division, 0);
    const SCEV *divisor = operandOf(division, 1);
    const bool isSigned = is_contained({Instruction::SDiv, Instruction::SRem}, division.getOpcode());
    const bool isRemainder = is_contained({Instruction::URem, Instruction::SRem}, division.getOpcode());
    if (isSigned && !evolution.isKnownNonNegative(dividend))
      return false;
    // With a non-negative dividend, a signed bound below the divisor makes the divisor positive.
    const auto holds = [&](ICmpInst::Predicate predicate) {
      return evolution.isKnownPredicateAt(isSigned ? ICmpInst::getSignedPredicate(predicate) : predicate,
                                          dividend, divisor, &division);
    };
    Value *left = division.getOperand(0);
    Value *right = division.getOperand(1);
    Value *zero = Constant::getNullValue(division.getType());
    constexpr StringLiteral removed = "removed a division that the loop's range decides";
    if (holds(ICmpInst::ICMP_ULT))
      return replace(division, "DecidedDivision", removed, isRemainder ? left : zero);
    if (isRemainder && holds(ICmpInst::ICMP_ULE))
      return replace(division, "DecidedDivision", removed, [&](IRBuilder<> &builder) {
        Value *once = isGuaranteedNotToBeUndef(left) ? left : builder.CreateFreeze(left);
        return builder.CreateSelect(builder.CreateICmpEQ(once, right), zero, once);
      });
    if (!isSigned || !evolution.isKnownNonNegative(divisor))
      return false;
    return replace(division, "UnsignedDivision", "made a division of non-negative values unsigned",
                   [&](IRBuilder<> &builder) {
                     return isRemainder ? builder.CreateURem(left, right)
                                        : builder.CreateUDiv(left, right, "", division.isExact());
                   });
  }

  bool foldExtreme(MinMaxIntrinsic &extreme) {
    const ICmpInst::Predicate wins = ICmpInst::getNonStrictPredicate(extreme.getPredicate());
    for (const unsigned side : {0, 1})
      if (evolution.isKnownPredicate(wins, operandOf(extreme, side), operandOf(extreme, 1 - side)))
        return replace(extreme, "DecidedExtreme",
                       "removed a minimum or maximum that the loop's range decides",
                       extreme.getOperand(side));
    return false;
  }

  bool foldChecked(BinaryOpIntrinsic &checked) {
    const bool saturates = isa<SaturatingInst>(checked);
    if ((!saturates && !all_of(checked.users(), IsaPred<ExtractValueInst>)) ||
        !evolution.willNotOverflow(checked.getBinaryOp(), checked.isSigned(), operandOf(checked, 0),
                                   operandOf(checked, 1), &checked) ||
        !edit.begin("NoOverflow", "removed an overflow check that the loop's range decides"))
      return false;
    Instruction *plain = IRBuilder<>(&checked).Insert(
        BinaryOperator::Create(checked.getBinaryOp(), checked.getLHS(), checked.getRHS()));
    addFlags(*plain, checked.isSigned() ? SCEV::FlagNSW : SCEV::FlagNUW);
    if (saturates)
      edit.replace(checked, plain);
    for (User *user : checked.users()) {
      auto &part = *cast<ExtractValueInst>(user);
      edit.replace(part, part.getIndices()[0] == 0 ? static_cast<Value *>(plain)
                                                   : ConstantInt::getFalse(part.getType()));
    }
    pending.insert(plain);
    return true;
  }

  /// An instruction that only recomputes an operand, a header phi or an increment: a mask or an extension
  /// of a truncation, typically.
  bool foldRepeat(Instruction &user) {
    const SCEV *value = evolution.getSCEV(&user);
    SmallVector<Value *, 4> sources(user.operands());
    // An increment keeps its own variable: read from another, that would be a delay and no induction.
    const auto isCarried = [&](const User *next) {
      return isa<PHINode>(next) && cast<PHINode>(next)->getParent() == loop.getHeader();
    };
    if (Instruction *original = originals.lookup(value); original && none_of(user.users(), isCarried))
      sources.push_back(original);
    for (Value *source : sources)
      if (source != &user && source->getType() == user.getType() && evolution.getSCEV(source) == value &&
          edit.analyses.DT.dominates(source, &user) && impliesPoison(source, &user) &&
          edit.analyses.LI.replacementPreservesLCSSAForm(&user, source))
        return replace(user, "Repeat", "removed a recomputation of an induction variable", source);
    return false;
  }

  bool foldInvariant(Instruction &user) {
    const SCEV *value = evolution.getSCEV(&user);
    if (!evolution.isLoopInvariant(value, &loop))
      return false;
    const std::optional<Expansion> expansion = edit.planCheaply(value);
    return expansion && replace(user, "Invariant", "moved out a value that is the same in every iteration",
                                [&](IRBuilder<> &) { return edit.expander.emit(*expansion); });
  }

  LoopEdit &edit;
  ScalarEvolution &evolution;
  const Loop &loop;
  SmallSetVector<Instruction *, 32> pending;
  /// The header's induction variables and their increments, by value.
  SmallDenseMap<const SCEV *, Instruction *, 8> originals;
};

} // namespace

void foldByRanges(LoopEdit &edit) { RangeFolder(edit).run(); }

std::optional<SCEV::NoWrapFlags> provableFlags(Instruction &instruction, ScalarEvolution &evolution) {
  if (!isa<BinaryOperator>(instruction) || !isa<OverflowingBinaryOperator>(instruction))
    return std::nullopt;
  return evolution.getStrengthenedNoWrapFlagsFromBinOp(cast<OverflowingBinaryOperator>(&instruction));
}

void addFlags(Instruction &instruction, SCEV::NoWrapFlags flags) {
  if (ScalarEvolution::hasFlags(flags, SCEV::FlagNUW))
    instruction.setHasNoUnsignedWrap();
  if (ScalarEvolution::hasFlags(flags, SCEV::FlagNSW))
    instruction.setHasNoSignedWrap();
}

} // namespace gyre
