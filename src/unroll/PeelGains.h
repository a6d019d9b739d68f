// What taking iterations out of an innermost loop would simplify in the rest.
#pragma once

#include "llvm/Analysis/LoopAnalysisManager.h"
#include "llvm/Analysis/LoopInfo.h"

namespace gyre {

struct PeelGain {
  /// Zero if nothing is gained.
  unsigned count = 0;
  const char *reason = "";
};

/// The fewest leading iterations, at most `limit`, that bring every gain within reach.
PeelGain gainFromPeelingFirst(llvm::Loop &loop, unsigned limit, llvm::LoopStandardAnalysisResults &analyses);

/// Whether some test goes one way in the last iteration and the other way in all before it.
bool gainsFromPeelingLast(const llvm::Loop &loop, llvm::LoopStandardAnalysisResults &analyses);

} // namespace gyre
