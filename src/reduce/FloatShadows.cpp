#include "reduce/FloatShadows.h"

#include "loop/Counting.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace gyre::reduce {
namespace {

/// Each shadow takes a register.
constexpr size_t mostShadows = 4;

/// The conversion's operand as a wider recurrence with constant parts, if it neither wraps nor leaves the
/// range in which the floating-point type has every integer. Each sum is then exact, and a zero is positive.
const SCEVAddRecExpr *exactCounter(CastInst &conversion, const LoopEdit &edit) {
  Type *type = conversion.getType();
  const SCEVAddRecExpr *counter = edit.inductionOf(conversion.getOperand(0));
  if (!counter || !type->isIEEELikeFPTy() || !edit.analyses.TTI.isTypeLegal(type))
    return nullptr;
  ScalarEvolution &evolution = edit.evolution;
  const bool isSigned = isa<SIToFPInst>(conversion);
  const unsigned bits = isSigned ? evolution.getSignedRange(counter).getMinSignedBits()
                                 : evolution.getUnsignedRange(counter).getActiveBits();
  if (std::cmp_greater_equal(bits, type->getFPMantissaWidth()))
    return nullptr;
  Type *wide = IntegerType::get(type->getContext(), 2 * counter->getType()->getIntegerBitWidth());
  counter = asInduction(isSigned ? evolution.getSignExtendExpr(counter, wide)
                                 : evolution.getZeroExtendExpr(counter, wide),
                        edit.loop);
  return counter && all_of(counter->operands(), IsaPred<SCEVConstant>) ? counter : nullptr;
}

Value *addShadow(const SCEVAddRecExpr &counter, Type *type, const Loop &loop) {
  IRBuilder<> builder(loop.getLoopLatch()->getTerminator());
  const auto part = [&](unsigned index) {
    return builder.CreateSIToFP(cast<SCEVConstant>(counter.getOperand(index))->getValue(), type);
  };
  Value *shadow = nullptr;
  addHeaderPhi(loop, part(0), "shadow",
               [&](PHINode *phi) { return builder.CreateFAdd(shadow = phi, part(1)); });
  return shadow;
}

} // namespace

void addFloatShadows(LoopEdit &edit) {
  SmallVector<CastInst *> conversions;
  for (const DomTreeNode *node = edit.analyses.DT.getNode(edit.loop.getLoopLatch());
       node && edit.loop.contains(node->getBlock()); node = node->getIDom())
    for (Instruction &instruction : *node->getBlock())
      if (isa<SIToFPInst, UIToFPInst>(instruction))
        conversions.push_back(cast<CastInst>(&instruction));

  SmallDenseMap<std::pair<const SCEV *, Type *>, Value *> shadows;
  SmallVector<WeakTrackingVH> replaced;
  for (CastInst *conversion : conversions) {
    const SCEVAddRecExpr *counter = exactCounter(*conversion, edit);
    const std::pair<const SCEV *, Type *> key(counter, conversion->getType());
    if (!counter || (shadows.size() == mostShadows && !shadows.contains(key)) ||
        !edit.begin("FloatShadow", "counted in floating point instead of converting a counter"))
      continue;
    Value *&shadow = shadows[key];
    if (!shadow)
      shadow = addShadow(*counter, conversion->getType(), edit.loop);
    conversion->replaceAllUsesWith(shadow);
    replaced.emplace_back(conversion);
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(replaced);
}

} // namespace gyre::reduce
