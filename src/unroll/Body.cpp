#include "unroll/Body.h"

#include "loop/Exits.h"
#include "loop/LocalArrays.h"
#include "loop/LoopEdit.h"
#include "loop/Tidying.h"
#include "support/Budget.h"

#include "llvm/Analysis/CodeMetrics.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr unsigned loopOverhead = 3;
constexpr unsigned unknownSize = 1000;

class Simulation {
public:
  Simulation(Loop &loop, const Body &body, LoopStandardAnalysisResults &analyses)
      : loop(loop), body(body), analyses(analyses), order(blocksInOrder(loop, analyses.LI)),
        query(loop.getHeader()->getDataLayout()) {
    for (BasicBlock *block : order)
      for (Instruction &instruction : *block)
        classify(instruction);
    for (const ExitTest &test : regularExitTests(loop, analyses.LI, analyses.DT))
      if (analyses.SE.getSmallConstantTripCount(&loop, test.block()) != 0) {
        bookkeeping.insert(test.branch);
        bookkeeping.insert(test.branch->getCondition());
      }
    for (const Loop *inner : loop) {
      const SCEV *count = analyses.SE.getBackedgeTakenCount(inner);
      result.fixesInnerCount |= !isa<SCEVCouldNotCompute>(count) &&
                                !analyses.SE.isLoopInvariant(count, &loop) &&
                                becomesConstant(count, analyses.SE);
    }
  }

  std::optional<Folding> run(unsigned trips, uint64_t sizeLimit) {
    const BasicBlock *from = loop.getLoopPreheader();
    Budget budget(8000);
    for (unsigned trip = 0; trip < trips; ++trip, from = loop.getLoopLatch()) {
      DenseMap<const Value *, Constant *> carried;
      for (PHINode &phi : loop.getHeader()->phis())
        carried[&phi] = constantOf(phi.getIncomingValueForBlock(from));
      constants = std::move(carried);
      reached.clear();
      reached.insert(loop.getHeader());
      for (BasicBlock *block : order) {
        if (!budget.spend(static_cast<int64_t>(block->size())))
          return std::nullopt;
        runBlock(*block);
      }
      if (result.size > sizeLimit)
        return std::nullopt;
    }
    return result;
  }

private:
  /// An invariant plus a constant multiple of the counter ends up in an addressing mode or an immediate.
  void classify(Instruction &instruction) {
    ScalarEvolution &evolution = analyses.SE;
    if (instruction.isTerminator() && instruction.getNumSuccessors() == 1)
      bookkeeping.insert(&instruction);
    if (isa<PHINode, GetElementPtrInst, BinaryOperator, CastInst>(instruction) &&
        evolution.isSCEVable(instruction.getType()))
      if (const SCEVAddRecExpr *induction = asInduction(evolution.getSCEV(&instruction), loop);
          induction && isa<SCEVConstant>(induction->getOperand(1)))
        bookkeeping.insert(&instruction);

    Value *address = getLoadStorePointerOperand(&instruction);
    if (!address || loop.isLoopInvariant(address))
      return;
    const auto *base = dyn_cast<SCEVUnknown>(evolution.getPointerBase(evolution.getSCEV(address)));
    auto *array = base ? dyn_cast<AllocaInst>(base->getValue()) : nullptr;
    if (array && arraysSeen.insert(array).second)
      result.freesLocalArray |= canBecomeRegisters(*array, evolution);
  }

  Constant *constantOf(Value *value) const {
    auto *constant = dyn_cast<Constant>(value);
    return constant ? constant : constants.lookup(value);
  }

  /// True if the instruction is left as a constant or as one of its operands.
  bool folds(Instruction &instruction) {
    if (auto *phi = dyn_cast<PHINode>(&instruction))
      return foldsPhi(*phi);
    if (instruction.mayHaveSideEffects() || instruction.getType()->isVoidTy())
      return false;
    SmallVector<Value *, 4> operands(instruction.operands());
    bool anyNew = false;
    for (Value *&operand : operands)
      if (Constant *constant = constants.lookup(operand)) {
        operand = constant;
        anyNew = true;
      }
    Value *simpler = anyNew ? simplifyInstructionWithOperands(&instruction, operands, query) : nullptr;
    if (auto *constant = dyn_cast_or_null<Constant>(simpler))
      constants[&instruction] = constant;
    return simpler != nullptr;
  }

  bool foldsPhi(PHINode &phi) {
    if (analyses.LI.isLoopHeader(phi.getParent()))
      return phi.getParent() == loop.getHeader();
    const auto isReached = [&](const BasicBlock *block) { return reached.contains(block); };
    if (count_if(phi.blocks(), isReached) != 1)
      return false;
    constants[&phi] = constantOf(phi.getIncomingValueForBlock(*find_if(phi.blocks(), isReached)));
    return true;
  }

  /// The only successor that the block can reach in this iteration, if its terminator is decided.
  BasicBlock *decidedSuccessor(Instruction &terminator) const {
    if (auto *branch = dyn_cast<BranchInst>(&terminator)) {
      if (branch->isUnconditional())
        return branch->getSuccessor(0);
      if (auto *condition = dyn_cast_or_null<ConstantInt>(constantOf(branch->getCondition())))
        return branch->getSuccessor(condition->isOne() ? 0 : 1);
    }
    if (auto *choice = dyn_cast<SwitchInst>(&terminator))
      if (auto *selector = dyn_cast_or_null<ConstantInt>(constantOf(choice->getCondition())))
        return choice->findCaseValue(selector)->getCaseSuccessor();
    return nullptr;
  }

  bool foldsTerminator(Instruction &terminator) {
    BasicBlock *only = decidedSuccessor(terminator);
    if (only)
      reached.insert(only);
    else
      reached.insert_range(successors(&terminator));
    return only != nullptr;
  }

  /// Code that a decided branch skips was skipped before too, so it counts neither as size nor as gain.
  void runBlock(BasicBlock &block) {
    if (!reached.contains(&block))
      return;
    for (Instruction &instruction : block) {
      const bool goes = instruction.isTerminator() ? foldsTerminator(instruction) : folds(instruction);
      result.foldsLoads |= goes && isa<LoadInst>(instruction);
      if (!bookkeeping.contains(&instruction))
        (goes ? result.folded : result.size) += body.sizes.lookup(&instruction);
    }
  }

  Loop &loop;
  const Body &body;
  LoopStandardAnalysisResults &analyses;
  SmallVector<BasicBlock *> order;
  SimplifyQuery query;
  /// What only counts, addresses or ends the loop, and so is free in every copy.
  SmallPtrSet<const Value *, 16> bookkeeping;
  DenseMap<const Value *, Constant *> constants;
  SmallPtrSet<const BasicBlock *, 16> reached;
  SmallPtrSet<const AllocaInst *, 4> arraysSeen;
  Folding result;
};

} // namespace

Body::Body(const Loop &loop, LoopStandardAnalysisResults &analyses)
    : convergent(getLoopConvergenceHeart(&loop) != nullptr) {
  SmallPtrSet<const Value *, 16> onlyAssumed;
  CodeMetrics::collectEphemeralValues(&loop, &analyses.AC, onlyAssumed);
  for (const BasicBlock *block : loop.blocks())
    for (const Instruction &instruction : *block) {
      if (onlyAssumed.contains(&instruction))
        continue;
      const InstructionCost cost =
          analyses.TTI.getInstructionCost(&instruction, TargetTransformInfo::TCK_CodeSize);
      const unsigned own = cost.isValid() ? static_cast<unsigned>(cost.getValue()) : unknownSize;
      sizes[&instruction] = own;
      size += own;
      const auto *call = dyn_cast<CallBase>(&instruction);
      if (!call)
        continue;
      convergent |=
          call->isConvergent() && !isa<ConvergenceControlInst>(call) && !call->getConvergenceControlToken();
      const Function *callee = call->getCalledFunction();
      if (call->isInlineAsm() || (callee && !analyses.TTI.isLoweredToCall(callee)))
        continue;
      calls += own;
      awaitsInlining |= callee && callee->hasLocalLinkage() && callee->hasOneUse() && !call->isNoInline();
    }
  size = std::max(size, 2U);
  overhead = std::min(loopOverhead, size - 1);
}

std::optional<Folding> foldIterations(Loop &loop, unsigned trips, const Body &body, uint64_t sizeLimit,
                                      LoopStandardAnalysisResults &analyses) {
  return Simulation(loop, body, analyses).run(trips, sizeLimit);
}

} // namespace gyre
