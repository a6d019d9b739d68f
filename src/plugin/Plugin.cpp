// Puts the stage table into LLVM's pipelines. This is the only file that includes PassBuilder.h.
#include "plugin/PrivateMember.h"
#include "plugin/StageSwitches.h"
#include "plugin/StepRunner.h"
#include "support/Admission.h"
#include "vectorize/Straightline.h"
#include "vectorize/explain/Explain.h"

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Transforms/Scalar/LoopDeletion.h"

using namespace llvm;

namespace gyre {

// -fno-vectorize reaches only PassBuilder's private tuning options.
const PipelineTuningOptions &privateMemberOf(const PassBuilder &owner);
template struct PrivateMember<const PassBuilder, const PipelineTuningOptions, &PassBuilder::PTO>;

namespace {

/// LLVM names a pass by its type, so each row of the table gets its own.
template <size_t row> struct NamedStep : PassInfoMixin<NamedStep<row>> {
  explicit NamedStep(StepRunner runner) : runner(std::move(runner)) {}

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): the mixin calls it statically.
  static StringRef name() { return steps[row].pass; }

  PreservedAnalyses run(Function &function, FunctionAnalysisManager &analyses) {
    return runner.runOnFunction(function, analyses);
  }
  PreservedAnalyses run(Loop &loop, LoopAnalysisManager & /*manager*/, LoopStandardAnalysisResults &analyses,
                        LPMUpdater &updater) {
    return runner.runOnLoop(loop, analyses, updater);
  }

  StepRunner runner;
};

/// Gyre's part in the pipelines of one PassBuilder.
class Registration {
public:
  explicit Registration(const PassBuilder &builder) : tuning(privateMemberOf(builder)) {}

  /// LLVM announces the phase before it reaches the vectoriser's positions.
  void enterPhase(ThinOrFullLTOPhase next) {
    phase = next;
    if (phase == ThinOrFullLTOPhase::FullLTOPostLink || phase == ThinOrFullLTOPhase::ThinLTOPostLink)
      noteLinkTime();
  }

  void addWithInliner(LoopPassManager &passes, OptimizationLevel level, Position position) {
    if (!takesOver(level))
      return;
    addStepsAt(position, passes, level);
    if (position == Position::BeforeLoopDeletion)
      addExitUnswitching(passes, /*mayCopy=*/level == OptimizationLevel::O3, holdsUnswitching);
  }

  void addAtVectorizerStart(FunctionPassManager &passes, OptimizationLevel level) {
    if (!takesOver(level) || linkFollows())
      return;
    // A full link inlines, but offers no position in a loop pipeline.
    if (phase == ThinOrFullLTOPhase::FullLTOPostLink) {
      LoopPassManager loopPasses;
      addStepsAt(Position::BeforeLoopDeletion, loopPasses, level);
      loopPasses.addPass(LoopDeletionPass());
      addStepsAt(Position::AfterLoopDeletion, loopPasses, level);
      passes.addPass(createFunctionToLoopPassAdaptor(std::move(loopPasses)));
      addScalarCleanUp(passes);
    }
    if (stageRuns(nestStage))
      addRequestedDistribution(passes);
    addStepsAt(Position::VectorizerStart, passes, level);
    if (holdsUnswitching)
      addOuterUnswitching(passes);
  }

  void addAtVectorizerEnd(FunctionPassManager &passes, OptimizationLevel level) {
    if (!takesOver(level) || linkFollows())
      return;
    addStepsAt(Position::VectorizerEnd, passes, level);
    addPendingRequestWarnings(passes);
  }

  void addAtEnd(ModulePassManager &passes, OptimizationLevel level) {
    if (!takesOver(level) || !linkFollows() || tuning.LoopVectorization)
      return;
    FunctionPassManager functionPasses;
    addNoVectorizeMarks(functionPasses);
    passes.addPass(createModuleToFunctionPassAdaptor(std::move(functionPasses)));
  }

  bool addNamed(StringRef name, LoopPassManager &passes) {
    return addSteps(passes, contextFor(OptimizationLevel::O3),
                    [&](const Step &step) { return step.pass == name && step.onLoop; });
  }

  bool addNamed(StringRef name, FunctionPassManager &passes) {
    if (LoopPassManager loopPasses; addNamed(name, loopPasses)) {
      if (!loopPasses.isEmpty())
        passes.addPass(createFunctionToLoopPassAdaptor(std::move(loopPasses)));
      return true;
    }
    StageContext context = contextFor(OptimizationLevel::O3);
    context.hardwareLoopsFollow = !stageIsDisabled(hardwareLoopStage);
    context.parameters = name.split('<').second.rtrim('>');
    return addSteps(passes, context, [&](const Step &step) {
      if (step.onMachineCode)
        return false;
      return step.takesParameters ? PassBuilder::checkParametrizedPassName(name, step.pass)
                                  : step.pass == name;
    });
  }

  [[nodiscard]] bool letsRun(StringRef llvmPass, const Any &unit) const {
    if (!inDefaultPipeline)
      return true;
    if (llvmPass == "SimpleLoopUnswitchPass")
      return !holdsUnswitching || any_cast<const Loop *>(unit)->isInnermost();
    if (llvmPass == "SLPVectorizerPass")
      return mayPackStraightLines(*any_cast<const Function *>(unit));
    // These two run at another place, under another name.
    if (llvmPass == "WarnMissedTransformationsPass")
      return false;
    if (llvmPass == "LoopDistributePass")
      return !stageRuns(nestStage);
    return !isRetired(llvmPass);
  }

private:
  /// Notes that LLVM is building a default pipeline; one spelt out with `opt -passes=` runs as written.
  bool takesOver(OptimizationLevel level) {
    if (level == OptimizationLevel::O0)
      return false;
    inDefaultPipeline = true;
    // Only -O3 unswitches by copying.
    holdsUnswitching = level == OptimizationLevel::O3 && stageRuns(nestStage);
    return true;
  }

  [[nodiscard]] bool linkFollows() const {
    return phase == ThinOrFullLTOPhase::FullLTOPreLink || phase == ThinOrFullLTOPhase::ThinLTOPreLink;
  }

  [[nodiscard]] StageContext contextFor(OptimizationLevel level) const {
    return {.speedLevel = level.getSpeedupLevel(),
            .vectorizeOnlyWhenForced = !tuning.LoopVectorization,
            .interleaveOnlyWhenForced = !tuning.LoopInterleaving,
            .unrollOnlyWhenForced = !tuning.LoopUnrolling,
            .vectorizerFollows = tuning.LoopVectorization && stageRuns(nestStage),
            .pipelinerFollows = stageRuns(pipelineStage)};
  }

  template <typename Manager> void addStepsAt(Position position, Manager &passes, OptimizationLevel level) {
    addSteps(passes, contextFor(level), [&](const Step &step) { return step.position == position; });
  }

  /// Adds the wanted steps that are switched on; true if any was wanted.
  template <size_t row = 0, typename Manager>
  bool addSteps(Manager &passes, const StageContext &context, function_ref<bool(const Step &)> wanted) {
    if constexpr (row == steps.size()) {
      return false;
    } else {
      const bool isWanted = wanted(steps[row]);
      if (isWanted && stageRuns(steps[row].stage))
        passes.addPass(NamedStep<row>(StepRunner(steps[row], context, times)));
      return addSteps<row + 1>(passes, context, wanted) || isWanted;
    }
  }

  PipelineTuningOptions tuning;
  std::shared_ptr<StepTimes> times = std::make_shared<StepTimes>();
  ThinOrFullLTOPhase phase = ThinOrFullLTOPhase::None;
  bool inDefaultPipeline = false;
  bool holdsUnswitching = false;
};

/// A name that only a builder which already has Gyre can parse.
constexpr StringLiteral loadedMark = "gyre-loaded";

bool alreadyRegistered(PassBuilder &builder) {
  FunctionPassManager scratch;
  return !errorToBool(builder.parsePassPipeline(scratch, loadedMark));
}

void registerWith(PassBuilder &builder) {
  if (alreadyRegistered(builder))
    return;
  auto gyre = std::make_shared<Registration>(builder);
  using Elements = ArrayRef<PassBuilder::PipelineElement>;

  builder.registerPipelineParsingCallback([gyre](StringRef name, FunctionPassManager &passes, Elements) {
    return name == loadedMark || gyre->addNamed(name, passes);
  });
  builder.registerPipelineParsingCallback(
      [gyre](StringRef name, LoopPassManager &passes, Elements) { return gyre->addNamed(name, passes); });

  builder.registerPipelineStartEPCallback([](ModulePassManager &passes, OptimizationLevel) {
    if (explanationsWanted())
      passes.addPass(createModuleToFunctionPassAdaptor(ListSourceLoops()));
  });
  builder.registerOptimizerEarlyEPCallback(
      [gyre](ModulePassManager &, OptimizationLevel, ThinOrFullLTOPhase phase) { gyre->enterPhase(phase); });
  builder.registerFullLinkTimeOptimizationEarlyEPCallback([gyre](ModulePassManager &, OptimizationLevel) {
    gyre->enterPhase(ThinOrFullLTOPhase::FullLTOPostLink);
  });
  builder.registerLateLoopOptimizationsEPCallback([gyre](LoopPassManager &passes, OptimizationLevel level) {
    gyre->addWithInliner(passes, level, Position::BeforeLoopDeletion);
  });
  builder.registerLoopOptimizerEndEPCallback([gyre](LoopPassManager &passes, OptimizationLevel level) {
    gyre->addWithInliner(passes, level, Position::AfterLoopDeletion);
  });
  builder.registerVectorizerStartEPCallback([gyre](FunctionPassManager &passes, OptimizationLevel level) {
    gyre->addAtVectorizerStart(passes, level);
  });
  builder.registerVectorizerEndEPCallback([gyre](FunctionPassManager &passes, OptimizationLevel level) {
    gyre->addAtVectorizerEnd(passes, level);
  });
  builder.registerOptimizerLastEPCallback([gyre](ModulePassManager &passes, OptimizationLevel level,
                                                 ThinOrFullLTOPhase) { gyre->addAtEnd(passes, level); });

  if (PassInstrumentationCallbacks *callbacks = builder.getPassInstrumentationCallbacks()) {
    callbacks->registerShouldRunOptionalPassCallback(
        [gyre](StringRef pass, const Any &unit) { return gyre->letsRun(pass, unit); });
    for (const Step &step : steps)
      callbacks->addClassToPassName(step.pass, step.pass);
  }
}

} // namespace
} // namespace gyre

extern "C" [[gnu::visibility("default")]] PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {.APIVersion = LLVM_PLUGIN_API_VERSION,
          .PluginName = "Gyre",
          .PluginVersion = GYRE_VERSION,
          .RegisterPassBuilderCallbacks = gyre::registerWith};
}
