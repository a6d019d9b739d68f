// Every pass that Gyre adds to the optimiser. Registration, timing, dumps, off switches and verification
// all read this table; docs/stages.md describes it.
#pragma once

#include "plugin/Companions.h"
#include "simplify/SimplifyStage.h"
#include "support/StageContext.h"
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
  /// Exactly one of these two is set. `onLoop` keeps the loop analyses current; `onFunction` keeps none.
  LoopChange (*onLoop)(llvm::Loop &, llvm::LoopStandardAnalysisResults &, const StageContext &) = nullptr;
  bool (*onFunction)(llvm::Function &, llvm::FunctionAnalysisManager &, const StageContext &) = nullptr;
  /// LLVM's passes to run before `onFunction`, and after it if it changed anything.
  AddPasses prepare = nullptr;
  AddPasses cleanUp = nullptr;
};

inline constexpr llvm::StringLiteral nestStage = "nest";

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
};

} // namespace gyre
