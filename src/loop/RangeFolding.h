#pragma once

#include "loop/LoopEdit.h"

namespace gyre {

/// Simplifies the users of the loop's induction variables that their ranges decide: comparisons, divisions,
/// minima and maxima, checked and saturating arithmetic, casts that change nothing, and wrap flags.
void foldByRanges(LoopEdit &edit);

/// The wrap flags that ScalarEvolution can prove and the instruction lacks, if there are any.
std::optional<llvm::SCEV::NoWrapFlags> provableFlags(llvm::Instruction &instruction,
                                                     llvm::ScalarEvolution &evolution);
void addFlags(llvm::Instruction &instruction, llvm::SCEV::NoWrapFlags flags);

} // namespace gyre
