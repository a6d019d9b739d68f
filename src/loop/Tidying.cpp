#include "loop/Tidying.h"

#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gyre {
namespace {

/// (x + a) + b becomes x + (a + b), so that each copy's counter hangs off the phi and not off the last
/// copy's. Returns the addition that was bypassed.
Value *shortenAddChain(Instruction &outer) {
  Value *base = nullptr;
  const APInt *first = nullptr;
  const APInt *second = nullptr;
  if (!match(&outer, m_Add(m_Add(m_Value(base), m_APInt(first)), m_APInt(second))))
    return nullptr;
  auto *inner = dyn_cast<Instruction>(outer.getOperand(0));
  if (!inner)
    return nullptr;
  bool overflows = false;
  const APInt sum = first->sadd_ov(*second, overflows);
  outer.setHasNoSignedWrap(outer.hasNoSignedWrap() && inner->hasNoSignedWrap() && !overflows);
  outer.setHasNoUnsignedWrap(outer.hasNoUnsignedWrap() && inner->hasNoUnsignedWrap());
  outer.setOperand(0, base);
  outer.setOperand(1, ConstantInt::get(outer.getType(), sum));
  return inner;
}

} // namespace

void tidyCopies(ArrayRef<BasicBlock *> blocks, LoopStandardAnalysisResults &analyses) {
  const SimplifyQuery query(blocks.front()->getDataLayout(), &analyses.TLI, &analyses.DT, &analyses.AC);
  SmallVector<WeakTrackingVH> unused;
  for (BasicBlock *block : blocks)
    for (Instruction &instruction : *block) {
      if (!instruction.use_empty()) {
        Value *simpler = simplifyInstruction(&instruction, query);
        if (simpler && analyses.LI.replacementPreservesLCSSAForm(&instruction, simpler))
          instruction.replaceAllUsesWith(simpler);
        else if (Value *bypassed = shortenAddChain(instruction))
          unused.emplace_back(bypassed);
      }
      if (isInstructionTriviallyDead(&instruction, &analyses.TLI))
        unused.emplace_back(&instruction);
    }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(unused, &analyses.TLI);

  for (BasicBlock *block : blocks)
    MergeBlockIntoPredecessor(block, nullptr, &analyses.LI, nullptr, nullptr, false, &analyses.DT);
  analyses.SE.forgetBlockAndLoopDispositions();
}

SmallVector<BasicBlock *> blocksInOrder(Loop &loop, const LoopInfo &loops) {
  LoopBlocksRPO traversal(&loop);
  traversal.perform(&loops);
  return {traversal.begin(), traversal.end()};
}

} // namespace gyre
