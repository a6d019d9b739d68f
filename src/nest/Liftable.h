#pragma once

#include "support/Refusal.h"

#include "llvm/Analysis/LoopInfo.h"

namespace gyre {

/// Why a nest cannot stand for the loop, if an instruction or the loop's size or form rules that out.
std::optional<Refusal> whyNotLiftable(const llvm::Loop &loop);

/// Whether the instruction is a hint that a nest can do without.
bool isOnlyAHint(const llvm::Instruction &instruction);

} // namespace gyre
