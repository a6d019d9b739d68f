#pragma once

#include "expand/Expansion.h"

#include <optional>
#include <string>

namespace gyre {

/// How to unroll or peel one loop. Whoever makes a plan has checked that it is legal.
struct UnrollPlan {
  enum class Form {
    /// `count` copies and no loop; the loop never runs more than `count` times.
    Full,
    /// `count` copies in the loop, each keeping the exit tests that can leave there.
    Partial,
    /// `count` copies in the loop with one latch test, and a second loop for the leftover iterations.
    WithEpilogue,
    WithPrologue,
    /// The first `count` iterations, or the last one, outside the loop.
    PeelFirst,
    PeelLast,
  };

  Form form;
  unsigned count;
  /// What is gained, for the remark.
  const char *reason;
  /// The latch's count, for the forms that split the loop.
  std::optional<Expansion> backedges = std::nullopt;
  /// Whether the leftover iterations become straight-line code too.
  bool unrollsRemainder = false;

  /// Peeling the last iteration leaves a new loop in place of the old.
  [[nodiscard]] bool removesLoop() const { return form == Form::Full || form == Form::PeelLast; }
  [[nodiscard]] std::string describe() const;
  /// The remark's name in optimisation records.
  [[nodiscard]] llvm::StringRef name() const;
};

class LoopRemarks;

/// Carries a plan out, keeping loop forms and analyses. Only a remainder, or a plan that `removesLoop`, ends
/// the life of `loop`.
void applyPlan(const UnrollPlan &plan, llvm::Loop &loop, llvm::LoopStandardAnalysisResults &analyses,
               const LoopRemarks &remarks);

} // namespace gyre
