// Puts the code-generation steps into the legacy pipeline, each in the place of the pass that it retires.
#include "plugin/MachineSteps.h"
#include "plugin/PrivateMember.h"
#include "plugin/StageSwitches.h"
#include "plugin/StepRunner.h"
#include "target/InOrder.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace gyre {

// TargetPassConfig can substitute only the passes that it adds by ID, and most are added as objects. Refusing
// to run them would still leave their analyses to be computed. So the pass manager that it adds to is
// wrapped.
legacy::PassManagerBase *&privateMemberOf(TargetPassConfig &owner);
template struct PrivateMember<TargetPassConfig, legacy::PassManagerBase *, &TargetPassConfig::PM>;

namespace {

class LegacyStep : public FunctionPass {
public:
  LegacyStep(const Step &step, StepRunner runner) : FunctionPass(ID), step(step), runner(std::move(runner)) {}

  [[nodiscard]] StringRef getPassName() const override { return step.pass; }

  void getAnalysisUsage(AnalysisUsage &usage) const override {
    usage.addRequired<AssumptionCacheTracker>();
    usage.addRequired<DominatorTreeWrapperPass>().addPreserved<DominatorTreeWrapperPass>();
    usage.addRequired<LoopInfoWrapperPass>().addPreserved<LoopInfoWrapperPass>();
    usage.addRequired<ScalarEvolutionWrapperPass>();
    usage.addRequired<TargetLibraryInfoWrapperPass>();
    usage.addRequired<TargetTransformInfoWrapperPass>();
  }

  bool runOnFunction(Function &function) override {
    LoopInfo &loops = getAnalysis<LoopInfoWrapperPass>().getLoopInfo();
    if (loops.empty() || skipFunction(function))
      return false;
    TargetLibraryInfo &library = getAnalysis<TargetLibraryInfoWrapperPass>().getTLI(function);
    AAResults noAliasFacts(library);
    LoopStandardAnalysisResults analyses{
        .AA = noAliasFacts,
        .AC = getAnalysis<AssumptionCacheTracker>().getAssumptionCache(function),
        .DT = getAnalysis<DominatorTreeWrapperPass>().getDomTree(),
        .LI = loops,
        .SE = getAnalysis<ScalarEvolutionWrapperPass>().getSE(),
        .TLI = library,
        .TTI = getAnalysis<TargetTransformInfoWrapperPass>().getTTI(function),
        .MSSA = nullptr};
    return runner.runOnLoops(function, analyses);
  }

  static inline char ID = 0;

private:
  const Step &step;
  StepRunner runner;
};

/// Forwards passes to the real manager, which owns it as a pass that does nothing.
// NOLINTNEXTLINE(misc-multiple-inheritance): the second base has no state.
class Substitution : public ImmutablePass, public legacy::PassManagerBase {
public:
  Substitution(legacy::PassManagerBase &manager, const TargetMachine &machine)
      : ImmutablePass(ID), manager(manager),
        context{.speedLevel = static_cast<unsigned>(machine.getOptLevel()),
                .hardwareLoopsFollow = !stageIsDisabled(hardwareLoopStage)},
        pipelines(context.speedLevel > 0 && hasPipelining(machine.getTargetTriple())) {}

  [[nodiscard]] StringRef getPassName() const override { return "gyre-substitution"; }

  void add(Pass *pass) override {
    const StringRef name = pass->getPassName();
    bool isReplaced = false;
    for (const Step &step : steps) {
      if (step.onMachineCode && !pipelines)
        continue;
      const bool retires = !name.empty() && step.retires == name && isRetired(name);
      isReplaced |= retires;
      if (!stageRuns(step.stage))
        continue;
      if (step.onLoops && retires)
        manager.add(new LegacyStep(step, StepRunner(step, context, times)));
      else if (step.onMachineCode && isDue(step, name) && added.insert(&step).second)
        manager.add(createMachineStep(step, StepRunner(step, context, times)));
    }
    if (isReplaced)
      delete pass;
    else
      manager.add(pass);
  }

  static inline char ID = 0;

private:
  /// Whether a step on machine code must run before this pass.
  static bool isDue(const Step &step, StringRef pass) {
    return step.position == Position::AfterScheduling ? pass == "Contiguously Lay Out Funclets"
                                                      : followsPipelining(pass);
  }

  legacy::PassManagerBase &manager;
  StageContext context;
  bool pipelines;
  SmallPtrSet<const Step *, 2> added;
  std::shared_ptr<StepTimes> times = std::make_shared<StepTimes>();
};

const RegisterTargetPassConfigCallback registration([](TargetMachine &machine, legacy::PassManagerBase &,
                                                       TargetPassConfig *config) {
  legacy::PassManagerBase *&manager = privateMemberOf(*config);
  auto *substitution = new Substitution(*manager, machine);
  manager->add(substitution);
  manager = substitution;
});

} // namespace
} // namespace gyre
