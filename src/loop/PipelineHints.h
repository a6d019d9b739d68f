// What pragmas, options and earlier stages ask of the pipeline stage.
#pragma once

#include "llvm/Analysis/LoopInfo.h"

namespace gyre {

/// `-gyre-force-pipeline`: every legal loop is pipelined, on any processor.
bool pipeliningIsForced();

struct PipelineHints {
  explicit PipelineHints(const llvm::Loop &loop);

  /// `#pragma clang loop pipeline(disable)`, or `disable_nonforced` without a request.
  bool disabled;
  /// From `pipeline_initiation_interval`; zero without it.
  unsigned interval;
  bool holdsVectors;
  /// The loop runs only what a vector loop or an unrolled one leaves over.
  bool isRemainder;
  /// It is the scalar tail of an inner vector loop, where a short loop spends much of its time.
  bool isInnerTail;
};

inline constexpr const char *leftOverName = "gyre.loop.remainder";
void markLeftOver(llvm::Loop &loop);

/// Whether the block ends a loop that has an interval. It needs no analysis.
bool requestsPipelining(const llvm::BasicBlock &latch);

} // namespace gyre
