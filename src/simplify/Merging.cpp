#include "simplify/Transforms.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace gyre {
namespace {

bool holdsSameValue(PHINode &keeper, PHINode &duplicate, const LoopEdit &edit) {
  const SCEV *kept = edit.evolution.getSCEV(&keeper);
  Type *type = duplicate.getType();
  if (keeper.getType() != type) {
    if (!keeper.getType()->isIntegerTy() || !type->isIntegerTy() ||
        !edit.analyses.TTI.isTruncateFree(keeper.getType(), type))
      return false;
    kept = edit.evolution.getTruncateExpr(kept, type);
  }
  return kept == edit.evolution.getSCEV(&duplicate);
}

/// Whether the keeper's start and step are poison only where the duplicate's are.
bool inputsServe(PHINode &keeper, PHINode &duplicate, const LoopEdit &edit) {
  const Instruction *increment = directIncrement(keeper, edit.loop);
  if (!increment)
    return false;
  const BasicBlock *preheader = edit.loop.getLoopPreheader();
  const bool sameStart =
      keeper.getIncomingValueForBlock(preheader) == duplicate.getIncomingValueForBlock(preheader);
  return (sameStart && any_of(increment->operands(), IsaPred<ConstantInt>) &&
          increment->getNumOperands() == 2) ||
         inputsAddNoPoison(keeper, edit.loop, edit.evolution);
}

/// The kept increment is about to gain the other's users, so it may promise only what both promised, or what
/// the program relies on anyway.
void weakenFlags(Instruction &kept, const Instruction *other) {
  if (programUndefinedIfPoison(&kept))
    return;
  const auto *keptAddress = dyn_cast<GetElementPtrInst>(&kept);
  const bool alike = other && kept.isSameOperationAs(other) && (!keptAddress || kept.getNumOperands() == 2);
  if (alike)
    kept.andIRFlags(other);
  else
    kept.dropPoisonGeneratingFlags();
}

void merge(PHINode &keeper, PHINode &duplicate, LoopEdit &edit) {
  Instruction &increment = *directIncrement(keeper, edit.loop);
  Instruction *other = directIncrement(duplicate, edit.loop);
  const auto narrowed = [&](Instruction &wide, BasicBlock::iterator point) {
    return IRBuilder<>(point->getParent(), point).CreateTrunc(&wide, duplicate.getType());
  };

  // Both increments dominate the latch, so one dominates the other; a direct one can move anywhere.
  const LoopInfo &loops = edit.analyses.LI;
  const bool mergesIncrements = other && loops.getLoopFor(other->getParent()) == &edit.loop;
  if (mergesIncrements && !edit.analyses.DT.dominates(&increment, other)) {
    increment.moveBefore(other->getIterator());
    increment.applyMergedLocation(increment.getDebugLoc(), other->getDebugLoc());
    edit.evolution.forgetBlockAndLoopDispositions(&increment);
  }
  weakenFlags(increment, other);
  if (mergesIncrements)
    edit.replace(*other, narrowed(increment, other->getIterator()));
  edit.replace(duplicate, narrowed(keeper, edit.loop.getHeader()->getFirstInsertionPt()));
}

} // namespace

void joinIncrements(LoopEdit &edit) {
  for (PHINode &phi : edit.loop.getHeader()->phis()) {
    auto *join = dyn_cast<PHINode>(phi.getIncomingValueForBlock(edit.loop.getLoopLatch()));
    if (!join || edit.analyses.LI.getLoopFor(join->getParent()) != &edit.loop ||
        join->getParent() == edit.loop.getHeader() || join->getParent()->isEHPad())
      continue;
    auto *first = dyn_cast<BinaryOperator>(join->getIncomingValue(0));
    const auto isSame = [&](Value *other) {
      return isa<Instruction>(other) && first->isIdenticalTo(cast<Instruction>(other));
    };
    const auto isAvailable = [&](Value *operand) {
      return operand == &phi || edit.loop.isLoopInvariant(operand);
    };
    if (!first || !all_of(first->operands(), isAvailable) || !all_of(join->incoming_values(), isSame) ||
        !edit.inductionOf(&phi) ||
        !edit.begin("JoinedIncrements", "joined the equal increments of several branches"))
      continue;
    Instruction *increment = first->clone();
    increment->insertBefore(join->getParent()->getFirstInsertionPt());
    increment->setDebugLoc(join->getDebugLoc());
    edit.replace(*join, increment);
  }
  edit.sweep();
}

void mergeInductions(LoopEdit &edit) {
  if (edit.loop.getHeader()->getTerminator()->isEHPad())
    return;
  SmallVector<PHINode *> inductions;
  for (PHINode &phi : edit.loop.getHeader()->phis())
    if (edit.inductionOf(&phi))
      inductions.push_back(&phi);
  // The widest is kept, and of those one that is advanced directly.
  const auto rank = [&](const PHINode *phi) {
    return std::pair(edit.evolution.getTypeSizeInBits(phi->getType()),
                     directIncrement(*phi, edit.loop) != nullptr);
  };
  stable_sort(inductions,
              [&](const PHINode *left, const PHINode *right) { return rank(left) > rank(right); });

  constexpr size_t mostKeepers = 64;
  SmallVector<PHINode *> keepers;
  for (PHINode *phi : inductions) {
    const auto *keeper = find_if(keepers, [&](PHINode *candidate) {
      return holdsSameValue(*candidate, *phi, edit) && inputsServe(*candidate, *phi, edit);
    });
    if (keeper != keepers.end() &&
        edit.begin("Merged", "merged two induction variables that are always equal"))
      merge(**keeper, *phi, edit);
    else if (keepers.size() < mostKeepers)
      keepers.push_back(phi);
  }
  edit.sweep();
}

} // namespace gyre
