#pragma once

#include <string>

namespace gyre {

/// What the compiler's command line asks of a stage, beyond what the IR itself records.
struct StageContext {
  /// The number in -O1, -O2 or -O3; 2 for -Os and -Oz, whose functions carry `optsize`.
  unsigned speedLevel = 2;
  /// -fno-vectorize, -O1 or -Oz: only loops with a pragma are vectorised.
  bool vectorizeOnlyWhenForced = false;
  /// -fno-unroll-loops: only loops with a pragma are interleaved.
  bool interleaveOnlyWhenForced = false;
  /// -fno-unroll-loops: only loops with a pragma are unrolled or peeled.
  bool unrollOnlyWhenForced = false;
  /// Whether the nest stage is still to see this code, here or at the link, and may vectorise it unasked.
  bool vectorizerFollows = false;
  /// Whether a loop that the processor can count will be handed to it.
  bool hardwareLoopsFollow = false;
  /// Whether the pipeline stage will see this code.
  bool pipelinerFollows = false;
  /// What stands between the angle brackets in `opt -passes='NAME<…>'`.
  std::string parameters{};
  /// -gyre-dump names this stage: it may print its own working to `llvm::errs()`.
  bool dump = false;
};

/// What a stage that runs inside LLVM's loop pipeline did to the loop it was given.
enum class LoopChange { None, Changed, Removed };

} // namespace gyre
