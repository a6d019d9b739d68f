#include "loop/Counting.h"

#include "loop/DeadInductions.h"
#include "support/Budget.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace gyre {
namespace {

/// Whether every iteration that starts reaches `exit`, and nothing else ends the loop.
bool endsOnlyAt(const LoopEdit &edit, const ExitTest &exit) {
  if (edit.loop.getExitingBlock() != exit.block())
    return false;
  const auto finishes = [](const BasicBlock *block) {
    return isGuaranteedToTransferExecutionToSuccessor(block);
  };
  const auto ends = [&](const Loop *inner) {
    return isMustProgress(inner) || edit.evolution.hasLoopInvariantBackedgeTakenCount(inner);
  };
  const auto isPlain = [](const BasicBlock *block) {
    return none_of(*block, [](const Instruction &step) { return step.isVolatile() || step.isAtomic(); });
  };
  return all_of(edit.loop.blocks(), finishes) && all_of(edit.loop.blocks(), isPlain) &&
         all_of(drop_begin(edit.loop.getLoopsInPreorder()), ends);
}

/// An access that moves in every iteration stays inside one object, which fills less than half the address
/// space. That bounds the count only if the loop really runs to it: a search may own less than it is told.
std::optional<unsigned> bitsFromAccesses(const LoopEdit &edit, const ExitTest &exit) {
  if (!endsOnlyAt(edit, exit))
    return std::nullopt;
  // Any one access gives a bound, and looking at each of an unrolled loop's would be slow.
  Budget accesses(3);
  std::optional<unsigned> bits;
  for (const DomTreeNode *node = edit.analyses.DT.getNode(exit.block());
       node && edit.loop.contains(node->getBlock()); node = node->getIDom())
    for (Instruction &instruction : *node->getBlock()) {
      Value *pointer = getLoadStorePointerOperand(&instruction);
      if (pointer && bits && !accesses.spend())
        return bits;
      const SCEVAddRecExpr *address = pointer ? edit.inductionOf(pointer) : nullptr;
      const auto *step = address ? dyn_cast<SCEVConstant>(address->getOperand(1)) : nullptr;
      if (!step || step->getAPInt().isMinSignedValue())
        continue;
      const unsigned found = step->getAPInt().getBitWidth() - 1 - step->getAPInt().abs().logBase2();
      bits = std::min(found, bits.value_or(found));
    }
  return bits;
}

} // namespace

std::optional<unsigned> countBits(const LoopEdit &edit, const ExitTest &exit) {
  const auto *most = dyn_cast<SCEVConstant>(
      edit.evolution.getExitCount(&edit.loop, exit.block(), ScalarEvolution::ConstantMaximum));
  if (!most)
    return bitsFromAccesses(edit, exit);
  const unsigned fromRange = most->getAPInt().getActiveBits();
  // Only an enormous stride could improve on half an address.
  if (2 * fromRange <= exit.block()->getDataLayout().getIndexSizeInBits(0))
    return fromRange;
  return std::min(fromRange, bitsFromAccesses(edit, exit).value_or(fromRange));
}

const SCEV *tripsFrom(const SCEV *stays, Type *type, ScalarEvolution &evolution) {
  return evolution.getAddExpr(evolution.getTruncateOrZeroExtend(stays, type), evolution.getOne(type));
}

void replaceCondition(const ExitTest &exit, Value *stay) {
  Value *old = exit.branch->getCondition();
  exit.branch->setCondition(stay);
  if (exit.leavesIfTrue)
    exit.branch->swapSuccessors();
  RecursivelyDeleteTriviallyDeadInstructions(old);
}

Value *addHeaderPhi(const Loop &loop, Value *start, const Twine &name,
                    function_ref<Value *(PHINode *)> advance) {
  BasicBlock *header = loop.getHeader();
  PHINode *phi = PHINode::Create(start->getType(), 2, name, header->begin());
  Value *next = advance(phi);
  for (BasicBlock *from : predecessors(header))
    phi->addIncoming(loop.contains(from) ? next : start, from);
  return next;
}

void countDown(const Loop &loop, const ExitTest &exit, Value *trips) {
  IRBuilder<> builder(exit.branch);
  Value *left = addHeaderPhi(loop, trips, "left", [&](PHINode *phi) {
    return builder.CreateAdd(phi, Constant::getAllOnesValue(phi->getType()));
  });
  replaceCondition(exit, builder.CreateIsNotNull(left));
}

void narrowWideCount(LoopEdit &edit) {
  BasicBlock *latch = edit.loop.getLoopLatch();
  const std::optional<ExitTest> exit = latch ? exitTestOf(*latch, edit.loop) : std::nullopt;
  const auto *compare = exit ? dyn_cast<ICmpInst>(exit->branch->getCondition()) : nullptr;
  if (!compare || !edit.loop.getLoopPreheader())
    return;
  Type *word = latch->getDataLayout().getLargestLegalIntType(latch->getContext());
  if (!word || compare->getOperand(0)->getType()->getScalarSizeInBits() <= word->getIntegerBitWidth())
    return;
  const SCEV *stays = edit.evolution.getExitCount(&edit.loop, latch);
  const std::optional<unsigned> bits = countBits(edit, *exit);
  if (isa<SCEVCouldNotCompute>(stays) || !bits || *bits > word->getIntegerBitWidth())
    return;
  const std::optional<Expansion> trips = edit.planCheaply(tripsFrom(stays, word, edit.evolution));
  if (!trips || !edit.begin("NarrowCount", "counted the iterations in one register"))
    return;
  countDown(edit.loop, *exit, edit.expander.emit(*trips));
  edit.evolution.forgetLoop(&edit.loop);
  deleteDeadInductions(edit.loop);
}

} // namespace gyre
