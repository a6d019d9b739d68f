#include "loop/Copying.h"

#include "loop/Tidying.h"
#include "support/Check.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace gyre {
namespace {

/// One copy of all of a loop's blocks. Nothing enters it yet; its latch leads to its own header, and its
/// exits to the original's exit blocks, whose phis know of them.
class BodyCopy {
public:
  /// `order` lists the loop's blocks in reverse postorder. Those in no inner loop join `owner`, if any.
  BodyCopy(const Loop &loop, ArrayRef<BasicBlock *> order, Loop *owner, BasicBlock *before,
           LoopStandardAnalysisResults &analyses) {
    SmallDenseMap<const Loop *, Loop *, 4> copiedLoops{{&loop, owner}};
    for (BasicBlock *block : order) {
      BasicBlock *copy = CloneBasicBlock(block, map, ".copy");
      copy->insertInto(block->getParent(), before);
      map[block] = copy;
      blocks.push_back(copy);
      const Loop *home = analyses.LI.getLoopFor(block);
      if (!copiedLoops.contains(home))
        copiedLoops[home] = addLoop(copiedLoops.lookup(home->getParentLoop()), analyses.LI);
      if (Loop *copiedHome = copiedLoops.lookup(home))
        copiedHome->addBasicBlockToLoop(copy, analyses.LI);
    }
    remapInstructionsInBlocks(blocks, map);

    // A scope declared in the body says nothing about accesses of another iteration.
    SmallVector<MDNode *> scopes;
    identifyNoAliasScopesToClone(order, scopes);
    cloneAndAdaptNoAliasScopes(scopes, blocks, before->getContext(), "copy");

    for (BasicBlock *block : order)
      finishBlock(loop, *block, analyses);
  }

  static Loop *addLoop(Loop *parent, LoopInfo &loops) {
    Loop *loop = loops.AllocateLoop();
    if (parent)
      parent->addChildLoop(loop);
    else
      loops.addTopLevelLoop(loop);
    return loop;
  }

  /// The copy's version of a value; the value itself if it is from outside the loop.
  template <typename T> T *of(T *original) const {
    Value *copy = map.lookup(original);
    return copy ? cast<T>(copy) : original;
  }

  SmallVector<BasicBlock *> blocks;

private:
  void finishBlock(const Loop &loop, BasicBlock &original, LoopStandardAnalysisResults &analyses) const {
    BasicBlock *copy = of(&original);
    for (BasicBlock *successor : successors(&original))
      if (!loop.contains(successor))
        for (PHINode &phi : successor->phis())
          phi.addIncoming(of(phi.getIncomingValueForBlock(&original)), copy);
    for (Instruction &instruction : *copy)
      if (auto *assumption = dyn_cast<AssumeInst>(&instruction))
        analyses.AC.registerAssumption(assumption);
    // Each loop needs an identity of its own.
    if (MDNode *id = copy->getTerminator()->getMetadata(LLVMContext::MD_loop))
      copy->getTerminator()->setMetadata(LLVMContext::MD_loop,
                                         makePostTransformationMetadata(copy->getContext(), id, {}, {}));
  }

  ValueToValueMapTy map;
};

/// Brackets the copying of one loop: forgets what will go stale, and afterwards restores dedicated exits.
class Surgery {
public:
  Surgery(Loop &loop, LoopStandardAnalysisResults &analyses)
      : header(loop.getHeader()), latch(loop.getLoopLatch()),
        tests(regularExitTests(loop, analyses.LI, analyses.DT)), order(blocksInOrder(loop, analyses.LI)),
        analyses(analyses) {
    loop.getUniqueExitBlocks(exitBlocks);
    // Inner exits feed outer counts, and the exit phis are about to merge several values.
    for (BasicBlock *exit : exitBlocks)
      for (PHINode &phi : exit->phis())
        analyses.SE.forgetLcssaPhiWithNewPredecessor(&loop, &phi);
    analyses.SE.forgetTopmostLoop(&loop);
    analyses.SE.forgetBlockAndLoopDispositions();
  }

  /// Splitting an inner loop's exit can spoil an outer loop's, never the reverse, so go outwards.
  void restoreDedicatedExits() const {
    SmallSetVector<Loop *, 8> leaving;
    for (BasicBlock *exit : exitBlocks)
      for (BasicBlock *from : predecessors(exit))
        for (Loop *loop = analyses.LI.getLoopFor(from); loop && !loop->contains(exit);
             loop = loop->getParentLoop())
          leaving.insert(loop);
    auto loops = leaving.takeVector();
    stable_sort(loops, [](Loop *left, Loop *right) { return left->getLoopDepth() > right->getLoopDepth(); });
    for (Loop *loop : loops)
      formDedicatedExitBlocks(loop, &analyses.DT, &analyses.LI, nullptr, /*PreserveLCSSA=*/true);
  }

  /// The loop as it was before any block joined it.
  BasicBlock *header;
  BasicBlock *latch;
  SmallVector<ExitTest> tests;
  SmallVector<BasicBlock *> order;

private:
  LoopStandardAnalysisResults &analyses;
  SmallVector<BasicBlock *> exitBlocks;
};

void removeExit(const ExitTest &original, const BodyCopy &copy) {
  auto *branch = cast<BranchInst>(copy.of(original.block())->getTerminator());
  original.outside()->removePredecessor(branch->getParent(), /*KeepOneInputPHIs=*/true);
  IRBuilder<>(branch).CreateBr(copy.of(original.inside()));
  branch->eraseFromParent();
}

/// Chains `count` copies between `entry` and the header. They join `owner`.
SmallVector<BasicBlock *> prependCopies(Loop &loop, BasicBlock *entry, unsigned count, Loop *owner,
                                        StaysInCopy stays, const Surgery &surgery,
                                        LoopStandardAnalysisResults &analyses) {
  BasicBlock *header = surgery.header;
  BasicBlock *latch = surgery.latch;
  SmallVector<BasicBlock *> added;
  BasicBlock *previous = entry;
  for (unsigned index = 0; index < count; ++index) {
    const BodyCopy copy(loop, surgery.order, owner, header, analyses);
    for (const ExitTest &test : surgery.tests)
      if (stays(*test.block(), index))
        removeExit(test, copy);

    BasicBlock *copiedLatch = copy.of(latch);
    previous->getTerminator()->replaceSuccessorWith(header, copy.of(header));
    copiedLatch->getTerminator()->replaceSuccessorWith(copy.of(header), header);
    copiedLatch->getTerminator()->setMetadata(LLVMContext::MD_loop, nullptr);
    // The copy starts from what the loop started from, and the loop now starts from what the copy leaves.
    for (PHINode &phi : header->phis()) {
      const int input = phi.getBasicBlockIndex(previous);
      phi.setIncomingBlock(input, copiedLatch);
      phi.setIncomingValue(input, copy.of(phi.getIncomingValueForBlock(latch)));
    }
    for (PHINode &phi : make_early_inc_range(copy.of(header)->phis())) {
      phi.replaceAllUsesWith(phi.getIncomingValueForBlock(previous));
      phi.eraseFromParent();
    }
    append_range(added, copy.blocks);
    previous = copiedLatch;
  }
  // An edge into new blocks brings all their edges with it.
  if (!added.empty())
    analyses.DT.applyUpdates(
        {{DominatorTree::Insert, entry, added.front()}, {DominatorTree::Delete, entry, header}});
  return added;
}

/// A new, empty block at the end of the preheader, in the same loop as it.
BasicBlock *extendPreheader(const Loop &loop, const Twine &name, LoopStandardAnalysisResults &analyses) {
  BasicBlock *preheader = loop.getLoopPreheader();
  return SplitBlock(preheader, preheader->getTerminator(), &analyses.DT, &analyses.LI, nullptr, name);
}

/// Gives each header phi a phi in the preheader to start from, so far with the old start as its only input.
void routeStartsThroughPhis(const Loop &loop) {
  BasicBlock *preheader = loop.getLoopPreheader();
  IRBuilder<> builder(preheader->getTerminator());
  for (PHINode &phi : loop.getHeader()->phis()) {
    builder.SetCurrentDebugLocation(phi.getDebugLoc());
    PHINode *start = builder.CreatePHI(phi.getType(), 2, phi.getName());
    start->addIncoming(phi.getIncomingValueForBlock(preheader), preheader->getSinglePredecessor());
    phi.setIncomingValueForBlock(preheader, start);
  }
}

} // namespace

std::optional<Refusal> whyNotCopyable(const Loop &loop) {
  if (!loop.isLoopSimplifyForm())
    return refuse("it is entered or left by a computed goto");
  for (const BasicBlock *block : loop.blocks()) {
    if (block->hasAddressTaken() || isa<IndirectBrInst>(block->getTerminator()))
      return refuse("it holds a computed goto or the target of one");
    for (const BasicBlock *successor : successors(block))
      if (successor->isEHPad() && !successor->isLandingPad())
        return refuse("it can throw to a handler that cannot take further edges");
    for (const Instruction &instruction : *block) {
      if (const auto *call = dyn_cast<CallBase>(&instruction); call && call->cannotDuplicate())
        return refuse("it makes a call that must not be duplicated");
      const auto isOutside = [&](const User *user) { return !loop.contains(cast<Instruction>(user)); };
      if (instruction.getType()->isTokenTy() && any_of(instruction.users(), isOutside))
        return refuse("it makes a token that is used after it");
    }
  }
  return std::nullopt;
}

SmallVector<BasicBlock *> peelIterations(Loop &loop, unsigned count, StaysInCopy stays,
                                         LoopStandardAnalysisResults &analyses) {
  const Surgery surgery(loop, analyses);
  SmallVector<BasicBlock *> added =
      prependCopies(loop, loop.getLoopPreheader(), count, loop.getParentLoop(), stays, surgery, analyses);
  if (!loop.getLoopPreheader())
    added.push_back(
        InsertPreheaderForLoop(&loop, &analyses.DT, &analyses.LI, nullptr, /*PreserveLCSSA=*/true));
  surgery.restoreDedicatedExits();
  return added;
}

void replicateBody(Loop &loop, unsigned factor, StaysInCopy stays, LoopStandardAnalysisResults &analyses) {
  const Surgery surgery(loop, analyses);
  BasicBlock *oldHeader = surgery.header;
  BasicBlock *latch = surgery.latch;
  // Peel from symbolic start values, then send the backedge to where those are defined.
  BasicBlock *header = extendPreheader(loop, oldHeader->getName() + ".unrolled", analyses);
  routeStartsThroughPhis(loop);
  // A loop has one convergence heart, so it moves out of what is copied.
  if (CallBase *heart = getLoopConvergenceHeart(&loop))
    heart->moveBefore(header->getTerminator()->getIterator());
  analyses.LI.removeBlock(header);
  loop.addBasicBlockToLoop(header, analyses.LI);
  header->moveBefore(oldHeader);
  prependCopies(loop, header, factor - 1, &loop, stays, surgery, analyses);

  // Both headers dominate the latch, so moving the backedge changes no dominator.
  latch->getTerminator()->replaceSuccessorWith(oldHeader, header);
  for (auto [carried, phi] : zip_equal(header->phis(), oldHeader->phis()))
    carried.addIncoming(phi.removeIncomingValue(latch), latch);
  FoldSingleEntryPHINodes(oldHeader);
  loop.moveToHeader(header);
  surgery.restoreDedicatedExits();
}

SplitLoop splitIterations(Loop &loop, const Split &split, LoopStandardAnalysisResults &analyses) {
  const Surgery surgery(loop, analyses);
  BasicBlock *entry = loop.getLoopPreheader();
  const std::optional<ExitTest> test = exitTestOf(*loop.getLoopLatch(), loop);
  check(test.has_value(), "a loop that is split has a test at its latch");
  BasicBlock *resume = extendPreheader(loop, "resume", analyses);
  routeStartsThroughPhis(loop);

  const auto addBlock = [&](const Twine &name) {
    BasicBlock *block = BasicBlock::Create(entry->getContext(), name, entry->getParent(), resume);
    if (Loop *parent = loop.getParentLoop())
      parent->addBasicBlockToLoop(block, analyses.LI);
    return block;
  };
  BasicBlock *frontEntry = addBlock("front.entry");
  BasicBlock *frontExit = addBlock("front.exit");
  Loop *front = BodyCopy::addLoop(loop.getParentLoop(), analyses.LI);
  const BodyCopy copy(loop, surgery.order, front, frontExit, analyses);
  BasicBlock *header = copy.of(loop.getHeader());
  BasicBlock *latch = copy.of(test->block());

  for (auto [start, phi] : zip_equal(resume->phis(), header->phis())) {
    const int input = phi.getBasicBlockIndex(resume);
    phi.setIncomingBlock(input, frontEntry);
    phi.setIncomingValue(input, start.getIncomingValue(0));
    start.addIncoming(phi.getIncomingValueForBlock(latch), frontExit);
  }
  test->outside()->replacePhiUsesWith(latch, frontExit);

  IRBuilder<> builder(entry->getTerminator());
  builder.SetCurrentDebugLocation(test->branch->getDebugLoc());
  BranchInst *frontGuard = builder.CreateCondBr(split.frontRuns, frontEntry, resume);
  entry->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(frontEntry);
  builder.CreateBr(header);
  builder.SetInsertPoint(frontExit);
  BranchInst *restGuard = builder.CreateCondBr(split.restRuns, resume, test->outside());

  Type *counterType = split.frontTrips->getType();
  builder.SetInsertPoint(header, header->begin());
  PHINode *done = builder.CreatePHI(counterType, 2, "done");
  auto *branch = cast<BranchInst>(latch->getTerminator());
  builder.SetInsertPoint(branch);
  Value *next = builder.CreateAdd(done, ConstantInt::get(counterType, 1), "done.next");
  done->addIncoming(ConstantInt::get(counterType, 0), frontEntry);
  done->addIncoming(next, latch);
  Value *oldCondition = branch->getCondition();
  branch->setCondition(
      builder.CreateICmp(test->leavesIfTrue ? ICmpInst::ICMP_EQ : ICmpInst::ICMP_NE, next, split.frontTrips));
  branch->replaceSuccessorWith(test->outside(), frontExit);
  RecursivelyDeleteTriviallyDeadInstructions(oldCondition);

  analyses.DT.insertEdge(entry, frontEntry);
  formLCSSA(*front, analyses.DT, &analyses.LI, &analyses.SE);
  surgery.restoreDedicatedExits();
  return {.front = front, .frontGuard = frontGuard, .restGuard = restGuard};
}

} // namespace gyre
