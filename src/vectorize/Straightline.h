// Whether LLVM's SLP vectoriser, which packs straight-line code, may run after the plans are emitted.
#pragma once

#include "plan/Subject.h"

namespace gyre {

/// Call before the plans are emitted. Outer plans come first.
void noteWhetherToPack(llvm::Function &function, llvm::ArrayRef<const Candidate *> plans,
                       const Machine &machine);

bool mayPackStraightLines(const llvm::Function &function);

} // namespace gyre
