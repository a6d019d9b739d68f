#include "plugin/Companions.h"

#include "loop/Exits.h"
#include "loop/VectorHints.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/LICM.h"
#include "llvm/Transforms/Scalar/LoopDeletion.h"
#include "llvm/Transforms/Scalar/LoopDistribute.h"
#include "llvm/Transforms/Scalar/LoopInstSimplify.h"
#include "llvm/Transforms/Scalar/LoopRotation.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimpleLoopUnswitch.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Scalar/WarnMissedTransforms.h"
#include "llvm/Transforms/Utils/InjectTLIMappings.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace gyre {
namespace {

/// An LLVM pass under another name, so that it runs here although the original is skipped by name.
template <typename Pass> struct Moved : PassInfoMixin<Moved<Pass>> {
  PreservedAnalyses run(Function &function, FunctionAnalysisManager &analyses) {
    return Pass().run(function, analyses);
  }
};

struct UnswitchOuterLoop : PassInfoMixin<UnswitchOuterLoop> {
  static PreservedAnalyses run(Loop &loop, LoopAnalysisManager &manager,
                               LoopStandardAnalysisResults &analyses, LPMUpdater &updater) {
    const VectorHints hints(loop);
    if (loop.isInnermost() || (hints.done && !(hints.isFallback && loop.isOutermost())))
      return PreservedAnalyses::all();
    return SimpleLoopUnswitchPass(/*NonTrivial=*/true).run(loop, manager, analyses, updater);
  }
};

/// The version in which an inner loop never runs is often left with nothing to do.
struct TidyVersion : PassInfoMixin<TidyVersion> {
  static PreservedAnalyses run(Loop &loop, LoopAnalysisManager &manager,
                               LoopStandardAnalysisResults &analyses, LPMUpdater &updater) {
    if (VectorHints(loop).done && !loop.isOutermost())
      return PreservedAnalyses::all();
    PreservedAnalyses preserved = LoopInstSimplifyPass().run(loop, manager, analyses, updater);
    preserved.intersect(LoopDeletionPass().run(loop, manager, analyses, updater));
    return preserved;
  }
};

struct UnswitchExits : PassInfoMixin<UnswitchExits> {
  UnswitchExits(bool mayCopy, bool outerLoopsHeld) : mayCopy(mayCopy), outerLoopsHeld(outerLoopsHeld) {}

  PreservedAnalyses run(Loop &loop, LoopAnalysisManager &manager, LoopStandardAnalysisResults &analyses,
                        LPMUpdater &updater) const {
    const auto hasInvariantExit = [&](BasicBlock *block) {
      const std::optional<ExitTest> test = exitTestOf(*block, loop);
      Value *condition = test ? test->branch->getCondition() : nullptr;
      return condition && !isa<Constant>(condition) && loop.isLoopInvariant(condition);
    };
    if (!(outerLoopsHeld && !loop.isInnermost()) && none_of(loop.blocks(), hasInvariantExit))
      return PreservedAnalyses::all();
    return SimpleLoopUnswitchPass(mayCopy && loop.isInnermost()).run(loop, manager, analyses, updater);
  }

  bool mayCopy;
  bool outerLoopsHeld;
};

/// Spares functions without a nest the cost of building MemorySSA.
struct UnswitchNests : PassInfoMixin<UnswitchNests> {
  static PreservedAnalyses run(Function &function, FunctionAnalysisManager &analyses) {
    if (all_of(analyses.getResult<LoopAnalysis>(function), [](Loop *loop) { return loop->isInnermost(); }))
      return PreservedAnalyses::all();
    LoopPassManager passes;
    passes.addPass(UnswitchOuterLoop());
    passes.addPass(TidyVersion());
    return createFunctionToLoopPassAdaptor(std::move(passes), /*UseMemorySSA=*/true).run(function, analyses);
  }
};

/// As in LLVM, -Oz copies no header unless a pragma asks for vectors.
struct RotateLoop : PassInfoMixin<RotateLoop> {
  static PreservedAnalyses run(Loop &loop, LoopAnalysisManager &manager,
                               LoopStandardAnalysisResults &analyses, LPMUpdater &updater) {
    const bool mayCopyHeader = !loop.getHeader()->getParent()->hasMinSize();
    return LoopRotatePass(mayCopyHeader).run(loop, manager, analyses, updater);
  }
};

/// LLVM's pass warns of its own failures, but leaves the request on the pieces even when it succeeds.
struct ForgetDistributionRequests : PassInfoMixin<ForgetDistributionRequests> {
  static PreservedAnalyses run(Function &function, FunctionAnalysisManager &analyses) {
    for (Loop *loop : analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder())
      if (loop->isInnermost() && hasDistributeTransformation(loop) == TM_ForcedByUser)
        loop->setLoopID(makePostTransformationMetadata(function.getContext(), loop->getLoopID(),
                                                       {"llvm.loop.distribute."}, {}));
    return PreservedAnalyses::all();
  }
};

struct MarkNoVectorize : PassInfoMixin<MarkNoVectorize> {
  static PreservedAnalyses run(Function &function, FunctionAnalysisManager &analyses) {
    for (Loop *loop : analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder())
      if (hasVectorizeTransformation(loop) == TM_Unspecified)
        addStringMetadataToLoop(loop, "llvm.loop.vectorize.width", 1);
    return PreservedAnalyses::all();
  }
};

} // namespace

void addNestPreparation(FunctionPassManager &passes) {
  LoopPassManager loopPasses;
  loopPasses.addPass(RotateLoop());
  loopPasses.addPass(LoopDeletionPass());
  passes.addPass(createFunctionToLoopPassAdaptor(std::move(loopPasses)));
  addLoopForm(passes);
  passes.addPass(InjectTLIMappings());
}

void addLoopForm(FunctionPassManager &passes) {
  passes.addPass(LoopSimplifyPass());
  passes.addPass(LCSSAPass());
}

void addScalarCleanUp(FunctionPassManager &passes) {
  passes.addPass(SROAPass(SROAOptions::ModifyCFG));
  passes.addPass(EarlyCSEPass(/*UseMemorySSA=*/true));
  passes.addPass(InstCombinePass());
  // Cells that a loop indexed now have fixed addresses, and so can stay in registers across the loop around
  // it.
  passes.addPass(createFunctionToLoopPassAdaptor(LICMPass(LICMOptions()), /*UseMemorySSA=*/true));
  passes.addPass(SimplifyCFGPass());
}

void addUnrollCleanUp(FunctionPassManager &passes) {
  passes.addPass(SROAPass(SROAOptions::PreserveCFG));
  passes.addPass(EarlyCSEPass());
  passes.addPass(InstCombinePass());
  passes.addPass(createFunctionToLoopPassAdaptor(LICMPass(LICMOptions()), /*UseMemorySSA=*/true));
}

void addExitUnswitching(LoopPassManager &passes, bool mayCopy, bool outerLoopsHeld) {
  passes.addPass(UnswitchExits(mayCopy, outerLoopsHeld));
}

void addOuterUnswitching(FunctionPassManager &passes) { passes.addPass(UnswitchNests()); }

void addRequestedDistribution(FunctionPassManager &passes) {
  addLoopForm(passes);
  passes.addPass(Moved<LoopDistributePass>());
  passes.addPass(ForgetDistributionRequests());
}

void addPendingRequestWarnings(FunctionPassManager &passes) {
  passes.addPass(Moved<WarnMissedTransformationsPass>());
}

void addNoVectorizeMarks(FunctionPassManager &passes) { passes.addPass(MarkNoVectorize()); }

} // namespace gyre
