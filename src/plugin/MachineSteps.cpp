// Runs the steps on machine code as legacy passes, and names the passes that `llc -run-pass` can run alone.
#include "plugin/MachineSteps.h"

#include "pipeline/Peel.h"

#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

using namespace llvm;

namespace gyre {
namespace {

class MachineStep : public MachineFunctionPass {
public:
  MachineStep(const Step &step, StepRunner runner, char &id = ID)
      : MachineFunctionPass(id), step(step), runner(std::move(runner)) {}

  [[nodiscard]] StringRef getPassName() const override { return step.pass; }

  static inline char ID = 0;

protected:
  // Few functions change, so it is cheaper to renew the analyses in those than to drop them in all.
  void getAnalysisUsage(AnalysisUsage &usage) const override {
    if (changesFlow())
      usage.addRequired<AAResultsWrapperPass>()
          .addPreserved<MachineDominatorTreeWrapperPass>()
          .addPreserved<MachineLoopInfoWrapperPass>();
    else
      usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(usage);
  }

  bool runOnMachineFunction(MachineFunction &function) override {
    if (!changesFlow())
      return runner.runOnMachineCode(function, nullptr);
    if (skipFunction(function.getFunction()) ||
        !runner.runOnMachineCode(function, &getAnalysis<AAResultsWrapperPass>().getAAResults()))
      return false;
    if (auto *dominators = getAnalysisIfAvailable<MachineDominatorTreeWrapperPass>())
      dominators->runOnMachineFunction(function);
    if (auto *loops = getAnalysisIfAvailable<MachineLoopInfoWrapperPass>()) {
      MachineDominatorTree dominators(function);
      loops->getLI().calculate(dominators);
    }
    return true;
  }

private:
  [[nodiscard]] bool changesFlow() const { return step.position == Position::BeforeRegisterAllocation; }

  const Step &step;
  StepRunner runner;
};

constexpr const Step &pipelineStep = *std::ranges::find(steps, &runPipelineStage, &Step::onMachineCode);

struct PipelineAlone : MachineStep {
  PipelineAlone()
      : MachineStep(pipelineStep, StepRunner(pipelineStep, {.speedLevel = 3}, std::make_shared<StepTimes>()),
                    ID) {}

  static inline char ID = 0;
};

/// Peels every single-block loop once, which adds an iteration to it.
template <Peeled (*peel)(BlockLoop &)> struct PeelAlone : MachineFunctionPass {
  PeelAlone() : MachineFunctionPass(ID) {}

  static inline char ID = 0;

protected:
  bool runOnMachineFunction(MachineFunction &function) override {
    for (MachineBasicBlock &block : function)
      if (block.isSuccessor(&block))
        if (OrRefusal<BlockLoop> loop = BlockLoop::of(block))
          peel(*loop);
    return true;
  }
};

const RegisterPass<PipelineAlone> pipelineAlone(pipelineStep.pass, "Gyre's software pipelining");
const RegisterPass<PeelAlone<peelFront>> frontAlone("gyre-peel-front",
                                                    "Copy each machine loop's body before it");
const RegisterPass<PeelAlone<peelBack>> backAlone("gyre-peel-back", "Copy each machine loop's body after it");

} // namespace

Pass *createMachineStep(const Step &step, StepRunner runner) {
  return new MachineStep(step, std::move(runner));
}

} // namespace gyre
