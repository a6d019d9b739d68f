#pragma once

#include "nest/Analyses.h"
#include "support/Refusal.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Intrinsics.h"

namespace gyre {

/// For a call to `sqrt` or `lrint` that may set errno: the intrinsic that gives its result.
llvm::Intrinsic::ID withoutErrno(const llvm::Instruction &instruction, const Analyses &analyses);

/// Why a nest cannot stand for the loop, if an instruction or the loop's size or form rules that out.
std::optional<Refusal> whyNotLiftable(const llvm::Loop &loop, const Analyses &analyses);

/// Whether the instruction is a hint that a nest can do without.
bool isOnlyAHint(const llvm::Instruction &instruction);

} // namespace gyre
