#pragma once

#include "support/Refusal.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/TypeSize.h"

namespace gyre {

/// Runs `parts` vectors of `lanes` iterations side by side, for as long as that many are left.
struct WideStep {
  llvm::ElementCount lanes;
  unsigned parts = 1;
  /// It runs all that are left, with the lanes beyond them masked. Such a step is the last, and has one part.
  bool masked = false;

  [[nodiscard]] llvm::ElementCount total() const { return lanes * parts; }
};

/// Splits one loop's range among steps, each narrower than the last. What remains runs as it did.
struct Widening {
  /// The loop's position in the nest, in program order; 0 is the root.
  unsigned loop = 0;
  llvm::SmallVector<WideStep, 2> steps{};
};

/// What to do to a nest. No widened loop lies inside another. Without any, the nest is only copied.
struct Plan {
  llvm::SmallVector<Widening, 1> widenings;

  /// Reads what `text` writes: `copy`, or widenings such as `widen@1(8x4,8)` joined by `+`.
  static OrRefusal<Plan> parse(llvm::StringRef text);
  [[nodiscard]] std::string text() const;
};

} // namespace gyre
