#pragma once

#include "recurrence/Combiner.h"
#include "support/Refusal.h"

namespace gyre {

/// What a carried value is. Integer and pointer inductions are not here: they have become indices.
struct Recurrence {
  enum class Kind : uint8_t {
    /// `x = x ⊕ e`, perhaps several times and under conditions, and nothing else reads x. The terms may be
    /// combined in any order.
    Reduction,
    /// `if (c) x = e`, and nothing else reads x: only the last iteration that assigns matters. This covers
    /// any-of, and finding the first or last index.
    Selection,
    /// `x = e`: the value of e one iteration ago.
    Delay,
    /// `x = x + s` in floating point, with leave to reassociate.
    FloatInduction,
    /// Any other update, such as an in-order sum. It runs one iteration at a time.
    Serial
  };

  Kind kind;
  Carry carry;
  const Combiner *combiner = nullptr;
  /// What a reduction's operations may assume once they are reordered.
  llvm::FastMathFlags fastMath{};
  /// The nodes on the way from the carried value to its next one, both included.
  llvm::SmallPtrSet<const Node *, 4> chain{};
  /// Whether anything outside the chain reads the carried value.
  bool observed = false;
};

/// One recurrence for each of the loop's carries. `mayReassociate` is a pragma's leave to reorder
/// floating-point sums and products.
OrRefusal<llvm::SmallVector<Recurrence, 2>> classifyCarries(const Block &loop, bool mayReassociate);

} // namespace gyre
