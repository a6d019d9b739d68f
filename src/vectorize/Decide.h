#pragma once

#include "loop/SizePreference.h"
#include "plan/Subject.h"
#include "support/StageContext.h"

#include <memory>

namespace gyre {

/// What is to happen to a loop and to the loops inside it.
struct Decision {
  llvm::Loop *loop = nullptr;
  /// A plan with this loop as its root. If it keeps the source, the inner decisions apply to that.
  std::optional<Candidate> chosen{};
  /// What that plan was tried on.
  std::shared_ptr<Subject> subject{};
  /// The plan leaves to the source only short runs and odd cases, which deserve little code.
  bool sourceIsCold = false;
  /// Why there is no plan; empty if the loop was never a candidate.
  Refusal refusal{};
  /// Whether a pragma or option that names the loop could not be obeyed.
  bool unmetRequest = false;
  std::vector<Decision> inner{};

  [[nodiscard]] bool hasPlanInside() const {
    return llvm::any_of(inner, [](const Decision &each) { return each.chosen || each.hasPlanInside(); });
  }
};

struct Surroundings {
  const Analyses &analyses;
  const Machine &machine;
  const StageContext &context;
  llvm::function_ref<Growth(const llvm::Loop &)> growthOf;
};

/// Weighs widening each loop against the best plans for the loops inside it. The function is not changed.
Decision decide(llvm::Loop &loop, const Surroundings &surroundings);

} // namespace gyre
