#pragma once

#include "plugin/StageTable.h"

#include "llvm/Support/Timer.h"

#include <map>
#include <memory>

namespace gyre {

/// The time that each step takes in one compilation. Under `-gyre-time` it prints itself when destroyed.
class StepTimes {
public:
  /// Null without `-gyre-time`.
  llvm::Timer *timerFor(const Step &step);

private:
  llvm::TimerGroup group{"gyre", "Gyre stages"};
  std::map<llvm::StringRef, llvm::Timer> timers;
};

/// Runs one step with its timing, dumps and verification, and tells LLVM what changed.
class StepRunner {
public:
  StepRunner(const Step &step, StageContext context, std::shared_ptr<StepTimes> times);

  llvm::PreservedAnalyses runOnFunction(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);
  llvm::PreservedAnalyses runOnLoop(llvm::Loop &loop, llvm::LoopStandardAnalysisResults &analyses,
                                    llvm::LPMUpdater &updater);
  /// True if the function changed.
  bool runOnLoops(llvm::Function &function, llvm::LoopStandardAnalysisResults &analyses);
  bool runOnMachineCode(llvm::MachineFunction &function, llvm::AAResults *aliases);

private:
  /// `work` returns whether it changed the function.
  template <typename Code> bool observe(const Code &function, llvm::function_ref<bool()> work);

  const Step *step;
  StageContext context;
  std::shared_ptr<StepTimes> times;
  llvm::FunctionPassManager preparation;
  llvm::FunctionPassManager cleanUp;
};

} // namespace gyre
