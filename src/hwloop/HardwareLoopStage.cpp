#include "hwloop/HardwareLoopStage.h"

#include "loop/Counting.h"
#include "loop/DeadInductions.h"
#include "loop/HardwareCount.h"
#include "loop/Isolation.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gyre {
namespace {

/// Whether `left predicate right` holds exactly when `count` is not zero.
bool meansNonZero(ICmpInst::Predicate predicate, const SCEV *left, const SCEV *right, const SCEV *count,
                  ScalarEvolution &evolution) {
  // A count was truncated only if it fits, whenever the loop is entered.
  if (const auto *narrowed = dyn_cast<SCEVTruncateExpr>(count);
      narrowed && meansNonZero(predicate, left, right, narrowed->getOperand(), evolution))
    return true;
  const auto isCount = [&](const SCEV *value) {
    if (isa<SCEVCouldNotCompute>(value))
      return false;
    Type *wider = evolution.getWiderType(value->getType(), count->getType());
    return evolution.getNoopOrZeroExtend(value, wider) == evolution.getNoopOrZeroExtend(count, wider);
  };
  if (predicate == ICmpInst::ICMP_NE)
    return isCount(evolution.getMinusSCEV(left, right)) || isCount(evolution.getMinusSCEV(right, left));
  // What is left of n >= 4 before a loop that runs n / 4 times.
  const auto *limit = dyn_cast<SCEVConstant>(right);
  if (!limit || (predicate != ICmpInst::ICMP_UGT && predicate != ICmpInst::ICMP_UGE))
    return false;
  const APInt least = limit->getAPInt() + (predicate == ICmpInst::ICMP_UGT ? 1 : 0);
  return !least.isZero() && isCount(evolution.getUDivExpr(left, evolution.getConstant(least)));
}

/// Whether the back end might turn the instruction into a call, on a processor with 32-bit integers.
bool mayBecomeCall(const Instruction &instruction) {
  if (isa<CallBase>(instruction) && (instruction.mayWriteToMemory() || !isa<IntrinsicInst>(instruction) ||
                                     instruction.getType()->isPointerTy()))
    return true;
  if (isa<PHINode, SelectInst, InsertElementInst, ShuffleVectorInst, BitCastInst, StoreInst, LoadInst>(
          instruction))
    return instruction.isAtomic();
  const unsigned widest = instruction.isIntDivRem() ? 32 : 64;
  const auto isOdd = [&](const Value *value) {
    return value->getType()->isFPOrFPVectorTy() || value->getType()->getScalarSizeInBits() > widest;
  };
  return instruction.isAtomic() || isOdd(&instruction) || any_of(instruction.operand_values(), isOdd);
}

/// The branch that enters the preheader exactly when the count is not zero. Its `leavesIfTrue` says whether
/// its first edge skips the loop.
std::optional<ExitTest> findGuard(const LoopEdit &edit, const SCEV *count) {
  BasicBlock *preheader = edit.loop.getLoopPreheader();
  BasicBlock *before = preheader->getSinglePredecessor();
  auto *branch = before ? dyn_cast<BranchInst>(before->getTerminator()) : nullptr;
  const auto *compare =
      branch && branch->isConditional() ? dyn_cast<ICmpInst>(branch->getCondition()) : nullptr;
  // The exit of an earlier loop may have to count that loop.
  if (!compare || edit.analyses.LI.getLoopFor(before) != edit.loop.getParentLoop() ||
      (edit.loop.getParentLoop() && edit.loop.getParentLoop()->isLoopExiting(before)))
    return std::nullopt;
  // Arm's back end then moves the start behind the call, and may leave a use of the counter before it.
  if (any_of(*preheader, mayBecomeCall))
    return std::nullopt;
  const bool skipsIfTrue = branch->getSuccessor(0) != preheader;
  if (!meansNonZero(skipsIfTrue ? compare->getInversePredicate() : compare->getPredicate(),
                    edit.evolution.getSCEV(compare->getOperand(0)),
                    edit.evolution.getSCEV(compare->getOperand(1)), count, edit.evolution))
    return std::nullopt;
  return ExitTest{.branch = branch, .leavesIfTrue = skipsIfTrue};
}

Value *callIntrinsic(IRBuilder<> &builder, Intrinsic::ID intrinsic, ArrayRef<Value *> arguments) {
  builder.setIsFPConstrained(builder.GetInsertBlock()->getParent()->hasFnAttribute(Attribute::StrictFP));
  return builder.CreateIntrinsic(intrinsic, {arguments[0]->getType()}, arguments);
}

/// Loads the counter, and returns what a phi for it starts with.
Value *startCounter(const LoopEdit &edit, Value *start, bool inPhi, const std::optional<ExitTest> &guard) {
  IRBuilder<> builder(guard ? guard->branch : edit.entry());
  if (!guard)
    return callIntrinsic(builder, inPhi ? Intrinsic::start_loop_iterations : Intrinsic::set_loop_iterations,
                         start);
  Value *result = callIntrinsic(
      builder, inPhi ? Intrinsic::test_start_loop_iterations : Intrinsic::test_set_loop_iterations, start);
  replaceCondition(*guard, inPhi ? builder.CreateExtractValue(result, 1) : result);
  return inPhi ? builder.CreateExtractValue(result, 0) : nullptr;
}

void emitCounter(const LoopEdit &edit, const HardwareCount &count, Value *start,
                 const std::optional<ExitTest> &guard) {
  Value *first = startCounter(edit, start, count.inPhi, guard);
  Value *decrement = ConstantInt::get(start->getType(), count.decrement);
  IRBuilder<> builder(count.exit.branch);
  if (!count.inPhi) {
    replaceCondition(count.exit, callIntrinsic(builder, Intrinsic::loop_decrement, decrement));
    return;
  }
  Value *left = addHeaderPhi(edit.loop, first, "left", [&](PHINode *phi) {
    return callIntrinsic(builder, Intrinsic::loop_decrement_reg, {phi, decrement});
  });
  replaceCondition(count.exit, builder.CreateIsNotNull(left));
}

/// The refusal, if the loop stays as it is. Sets `addedBlock` if it needed a preheader.
std::optional<Refusal> convert(LoopEdit &edit, HardwareCounts &counts, bool &addedBlock) {
  narrowWideCount(edit);
  const OrRefusal<HardwareCount> count = counts.find(edit);
  if (!count)
    return count.refusal();
  if (!edit.loop.getLoopPreheader()) {
    if (!InsertPreheaderForLoop(&edit.loop, &edit.analyses.DT, &edit.analyses.LI, nullptr, false))
      return refuse("it is entered through a computed jump");
    addedBlock = true;
  }
  for (PHINode &phi : edit.loop.getHeader()->phis())
    edit.expander.offer(phi.getIncomingValueForBlock(edit.loop.getLoopPreheader()));

  std::optional<ExitTest> guard = count->mayGuard ? findGuard(edit, count->start) : std::nullopt;
  std::optional<Expansion> start = guard ? edit.expander.plan(count->start, guard->branch) : std::nullopt;
  if (!start) {
    guard.reset();
    start = edit.expander.plan(count->start, edit.entry());
  }
  if (!start)
    return refuse("its count cannot be computed on entry");
  if (!edit.begin("HardwareLoop", guard ? "formed a hardware loop that also tests for a count of zero"
                                        : "formed a hardware loop"))
    return std::nullopt;
  emitCounter(edit, *count, edit.expander.emit(*start), guard);
  counts.claim(edit.loop, *count);
  deleteDeadInductions(edit.loop);
  return std::nullopt;
}

} // namespace

bool runHardwareLoopStage(Function &function, LoopStandardAnalysisResults &analyses,
                          const StageContext &context) {
  HardwareCounts counts(HardwareOverrides::from(context.parameters));
  bool addedBlock = false;
  const bool edited = editLoopsInIsolation(
      function, analyses, "gyre-hwloop", [&](LoopEdit &edit, const LoopRemarks &remarks) {
        if (const std::optional<Refusal> refusal = convert(edit, counts, addedBlock))
          remarks.missed("NoHardwareLoop", "no hardware loop: " + refusal->cause);
      });
  return edited || addedBlock;
}

} // namespace gyre
