// Every pass that Gyre adds to the optimiser. Registration, timing, dumps, off switches and verification
// all read this table; docs/stages.md describes it.
#pragma once

#include "hwloop/HardwareLoopStage.h"
#include "pipeline/Pins.h"
#include "pipeline/PipelineStage.h"
#include "plugin/Companions.h"
#include "reduce/ReduceStage.h"
#include "simplify/SimplifyStage.h"
#include "support/StageContext.h"
#include "target/HeliumGathers.h"
#include "target/VectorLength.h"
#include "unroll/UnrollStage.h"
#include "vectorize/NestStage.h"

#include "llvm/Analysis/LoopAnalysisManager.h"

#include <array>

namespace gyre {

enum class Position {
  /// In the inliner's loop pipeline, so that LLVM deletes the loops that die.
  BeforeLoopDeletion,
  /// At the end of that pipeline, where SROA and GVN follow.
  AfterLoopDeletion,
  /// Once for each function, before SLP vectorisation. Under LTO, at the link.
  VectorizerStart,
  /// Once for each function, after SLP vectorisation. Under LTO, at the link.
  VectorizerEnd,
  /// In code generation, wherever the target would have run the pass that the step retires.
  CodeGeneration,
  /// On machine code in SSA form, where the target has software pipelining.
  BeforeRegisterAllocation,
  /// On the same targets, once no pass is left that reorders or merges instructions.
  AfterScheduling,
};

/// One pass of a stage. Steps at one position run in the table's order.
struct Step {
  /// The name that `-gyre-disable` and its kin take.
  llvm::StringLiteral stage;
  /// The name that `opt -passes=` takes.
  llvm::StringLiteral pass;
  Position position;
  /// The LLVM pass that no longer runs.
  llvm::StringLiteral retires = "";
  /// Exactly one of these four is set. `onLoop` keeps the loop analyses current; `onFunction` keeps none;
  /// `onLoops` keeps the dominator tree and LoopInfo, and runs under either pass manager; `onMachineCode`
  /// keeps none.
  LoopChange (*onLoop)(llvm::Loop &, llvm::LoopStandardAnalysisResults &, const StageContext &) = nullptr;
  bool (*onFunction)(llvm::Function &, llvm::FunctionAnalysisManager &, const StageContext &) = nullptr;
  bool (*onLoops)(llvm::Function &, llvm::LoopStandardAnalysisResults &, const StageContext &) = nullptr;
  bool (*onMachineCode)(llvm::MachineFunction &, llvm::AAResults *, const StageContext &) = nullptr;
  /// LLVM's passes to run before a step on a whole function, and after it if it changed anything.
  AddPasses prepare = nullptr;
  AddPasses cleanUp = nullptr;
  bool takesParameters = false;
};

inline constexpr llvm::StringLiteral nestStage = "nest";
inline constexpr llvm::StringLiteral hardwareLoopStage = "hwloop";
inline constexpr llvm::StringLiteral pipelineStage = "pipeline";

inline constexpr std::array steps{
    Step{.stage = "simplify",
         .pass = "gyre-simplify",
         .position = Position::BeforeLoopDeletion,
         .retires = "IndVarSimplifyPass",
         .onLoop = runSimplifyStage},
    Step{.stage = "unroll",
         .pass = "gyre-unroll-early",
         .position = Position::AfterLoopDeletion,
         .retires = "LoopFullUnrollPass",
         .onLoop = unrollEarly},
    Step{.stage = nestStage,
         .pass = "gyre-nest",
         .position = Position::VectorizerStart,
         .retires = "LoopVectorizePass",
         .onFunction = runNestStage,
         .prepare = addNestPreparation},
    Step{.stage = "unroll",
         .pass = "gyre-unroll-full",
         .position = Position::VectorizerStart,
         .onFunction = unrollFully,
         .prepare = addLoopForm,
         .cleanUp = addScalarCleanUp},
    Step{.stage = "unroll",
         .pass = "gyre-unroll",
         .position = Position::VectorizerEnd,
         .retires = "LoopUnrollPass",
         .onFunction = unrollLate,
         .prepare = addLoopForm,
         .cleanUp = addUnrollCleanUp},
    Step{.stage = nestStage,
         .pass = "gyre-shield",
         .position = Position::VectorizerEnd,
         .onFunction = [](llvm::Function &function, llvm::FunctionAnalysisManager &,
                          const StageContext &) { return shieldCountersFromGathers(function); }},
    Step{.stage = nestStage,
         .pass = "gyre-lengths",
         .position = Position::VectorizerEnd,
         .onFunction = [](llvm::Function &function, llvm::FunctionAnalysisManager &,
                          const StageContext &) { return cutTailsByLength(function); }},
    Step{.stage = "reduce",
         .pass = "gyre-reduce",
         .position = Position::CodeGeneration,
         .retires = "Loop Strength Reduction",
         .onLoops = runReduceStage,
         .prepare = addLoopForm},
    Step{.stage = hardwareLoopStage,
         .pass = "gyre-hwloop",
         .position = Position::CodeGeneration,
         .retires = "Hardware Loop Insertion",
         .onLoops = runHardwareLoopStage,
         .takesParameters = true},
    Step{.stage = pipelineStage,
         .pass = "gyre-pipeline",
         .position = Position::BeforeRegisterAllocation,
         .retires = "Modulo Software Pipelining",
         .onMachineCode = runPipelineStage},
    Step{.stage = pipelineStage,
         .pass = "gyre-unpin",
         .position = Position::AfterScheduling,
         .onMachineCode = removePins},
};

} // namespace gyre
