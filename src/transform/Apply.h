#pragma once

#include "target/Machine.h"
#include "transform/Plan.h"
#include "transform/widen/Widenable.h"

namespace gyre {

/// A widening, with the proof that it is legal for its widest step.
struct LegalWidening {
  const Widenable *subject;
  const Lockstep *lockstep;
  llvm::ArrayRef<WideStep> steps;
};

struct Transformed {
  /// Complete: it has no assumption left, and says where it resumes the source loop.
  Nest nest;
  /// The share of the root's iterations that is expected to be left to the source loop.
  double resumedShare = 0;

  [[nodiscard]] bool keepsSource() const;
};

/// A new nest with the widenings applied, which runs where `guard` is true. `nest` is not changed.
OrRefusal<Transformed> apply(const Nest &nest, llvm::ArrayRef<LegalWidening> widenings, Node *guard,
                             const Machine &machine);

/// Sends runs with less work than this to the source loop, before any other test.
void requireWork(Nest &nest, int64_t least);

} // namespace gyre
