// Prepares a loop for the pipeline stage. That stage needs an interval longer than its values live, which
// unrolling gives, and loads that can pass earlier stores, which a test of the ranges gives:
//
//     if (trips >= factor && apart) do { body x factor } while (…);
//     while (any are left) body;
#pragma once

#include "support/Remarks.h"
#include "unroll/Streams.h"

namespace gyre {

struct Handover {
  unsigned factor;
  RangeTest test;
  Expansion backedges;

  [[nodiscard]] bool changesLoop() const { return factor > 1 || !test.pairs.empty(); }
  [[nodiscard]] std::string describe() const;
};

/// None if the pipeline stage is unlikely to take the loop, or its count is unknown. It changes nothing.
std::optional<Handover> planHandover(llvm::Loop &loop, llvm::LoopStandardAnalysisResults &analyses);

/// Keeps loop forms and analyses. `loop` becomes the remainder.
void applyHandover(const Handover &handover, llvm::Loop &loop, llvm::LoopStandardAnalysisResults &analyses,
                   const LoopRemarks &remarks);

} // namespace gyre
