#pragma once

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"

#include <optional>

namespace gyre {

/// A target's scalar builtin in portable terms, so that it can be vectorised.
struct PortableBuiltin {
  /// An intrinsic with the same operands; if there is none, the first operand is clamped to [low, high].
  llvm::Intrinsic::ID intrinsic = llvm::Intrinsic::not_intrinsic;
  int64_t low = 0;
  int64_t high = 0;
};

std::optional<PortableBuiltin> portableForm(const llvm::Instruction &instruction);

} // namespace gyre
