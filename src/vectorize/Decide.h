#pragma once

#include "plan/Subject.h"
#include "support/StageContext.h"

#include <memory>

namespace gyre {

/// What is to happen to a loop and to the loops inside it.
struct Decision {
  llvm::Loop *loop = nullptr;
  /// A plan with this loop as its root. If it keeps the source, the inner decisions apply to that.
  std::optional<Candidate> chosen{};
  /// Why there is none; empty if the loop was never a candidate.
  Refusal refusal{};
  /// Whether a pragma or option that names the loop could not be obeyed.
  bool unmetRequest = false;
  std::vector<Decision> inner{};
};

struct Surroundings {
  const Analyses &analyses;
  const Machine &machine;
  const StageContext &context;
  llvm::function_ref<bool(const llvm::Loop &)> favoursSize;
};

/// Weighs widening each loop against the best plans for the loops inside it. The function is not changed.
Decision decide(llvm::Loop &loop, const Surroundings &surroundings);

} // namespace gyre
