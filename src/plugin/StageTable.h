// Every pass that Gyre adds to the optimiser. Registration, timing, dumps, off switches and verification
// all read this table; docs/stages.md describes it.
#pragma once

#include "plugin/Companions.h"
#include "support/StageContext.h"
#if __has_include("vectorize/NestStage.h")
#include "vectorize/NestStage.h"
#endif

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

#if __has_include("vectorize/NestStage.h")
inline constexpr std::array steps{
    Step{.stage = nestStage,
         .pass = "gyre-nest",
         .position = Position::VectorizerStart,
         .retires = "LoopVectorizePass",
         .onFunction = runNestStage,
         .prepare = addNestPreparation},
};
#else
inline constexpr std::array<Step, 0> steps{};
#endif

} // namespace gyre
