#pragma once

#include "loop/LoopEdit.h"
#include "reduce/Linear.h"

namespace gyre::reduce {

/// Larger expressions cost more to compute afresh than any choice of counters gains.
inline constexpr unsigned largestExpression = 96;

/// start + step * (the number of backedges taken so far). After the loop, that is the last iteration's value.
struct Progression {
  llvm::Type *type;
  Linear start;
  Linear step;

  bool operator==(const Progression &) const = default;
};

/// A loop's counters and the instructions that only compute other progressions from them, operands first.
using Progressions = llvm::SmallMapVector<llvm::Instruction *, Progression, 16>;

Progressions findProgressions(const LoopEdit &edit, Atoms &atoms);

} // namespace gyre::reduce
