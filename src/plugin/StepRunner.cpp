#include "plugin/StepRunner.h"

#include "loop/LoopEdit.h"
#include "loop/Verify.h"
#include "plugin/StageSwitches.h"
#include "support/Options.h"

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace gyre {
namespace {

cl::opt<bool> timeSteps("gyre-time", cl::cat(optionCategory()), cl::desc("Print the time each stage takes"));

SmallVector<Loop *> childrenOf(Loop *parent, LoopInfo &loops) {
  return to_vector(parent ? parent->getSubLoops() : loops.getTopLevelLoops());
}

bool isValid(const Function &function) { return !verifyFunction(function, &errs()); }

bool isValid(const MachineFunction &function) {
  return function.verify(nullptr, nullptr, &errs(), /*AbortOnError=*/false);
}

template <typename Code> std::string textOf(const Code &function) {
  std::string text;
  raw_string_ostream stream(text);
  function.print(stream);
  return text;
}

} // namespace

Timer *StepTimes::timerFor(const Step &step) {
  if (!timeSteps)
    return nullptr;
  return &timers.try_emplace(step.pass, step.pass, step.pass, group).first->second;
}

StepRunner::StepRunner(const Step &step, StageContext context, std::shared_ptr<StepTimes> times)
    : step(&step), context(std::move(context)), times(std::move(times)) {
  this->context.dump = stageIsDumped(step.stage);
  if (step.prepare)
    step.prepare(preparation);
  if (step.cleanUp)
    step.cleanUp(cleanUp);
}

template <typename Code> bool StepRunner::observe(const Code &function, function_ref<bool()> work) {
  const std::string before = context.dump ? textOf(function) : "";
  {
    const TimeRegion timed(times->timerFor(*step));
    if (!work())
      return false;
  }
  if (context.dump)
    errs() << "; before " << step->pass << "\n"
           << before << "; after " << step->pass << "\n"
           << textOf(function);
  if (verifyEachStep() && !isValid(function))
    reportFatalInternalError("gyre: " + step->pass + " left invalid IR in " + function.getName());
  return true;
}

PreservedAnalyses StepRunner::runOnFunction(Function &function, FunctionAnalysisManager &analyses) {
  if (analyses.getResult<LoopAnalysis>(function).empty())
    return PreservedAnalyses::all();
  PreservedAnalyses preserved = preparation.run(function, analyses);
  if (step->onLoops) {
    LoopStandardAnalysisResults results = loopAnalysesOf(function, analyses);
    if (!runOnLoops(function, results))
      return preserved;
  } else if (!observe(function, [&] { return step->onFunction(function, analyses, context); })) {
    return preserved;
  }
  analyses.invalidate(function, PreservedAnalyses::none());
  cleanUp.run(function, analyses);
  return PreservedAnalyses::none();
}

bool StepRunner::runOnLoops(Function &function, LoopStandardAnalysisResults &analyses) {
  if (!observe(function, [&] { return step->onLoops(function, analyses, context); }))
    return false;
  verifyLoopStructure(function, analyses.DT, analyses.LI);
  return true;
}

bool StepRunner::runOnMachineCode(MachineFunction &function, AAResults *aliases) {
  return observe(function, [&] { return step->onMachineCode(function, aliases, context); });
}

PreservedAnalyses StepRunner::runOnLoop(Loop &loop, LoopStandardAnalysisResults &analyses,
                                        LPMUpdater &updater) {
  const Function &function = *loop.getHeader()->getParent();
  Loop *parent = loop.getParentLoop();
  const SmallVector<Loop *> oldSiblings = childrenOf(parent, analyses.LI);

  LoopChange change = LoopChange::None;
  if (!observe(function, [&] {
        change = step->onLoop(loop, analyses, context);
        return change != LoopChange::None;
      }))
    return PreservedAnalyses::all();
  verifyLoopAnalyses(function, analyses.DT, analyses.LI);

  // Copies of inner loops may have become simpler than the original, so the pipeline visits them too.
  SmallVector<Loop *> newSiblings = childrenOf(parent, analyses.LI);
  const SmallPtrSet<Loop *, 8> seen(from_range, oldSiblings);
  erase_if(newSiblings, [&](Loop *sibling) { return seen.contains(sibling); });
  updater.addSiblingLoops(newSiblings);
  if (change == LoopChange::Removed)
    updater.markLoopAsDeleted(loop, step->pass);
  return getLoopPassPreservedAnalyses();
}

} // namespace gyre
