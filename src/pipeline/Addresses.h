// How a loop's addresses move from one iteration to the next.
#pragma once

#include "pipeline/BlockLoop.h"

#include <optional>

namespace gyre {

/// The address `root + offset`.
struct Address {
  llvm::Register root;
  int64_t offset;
  /// What each iteration adds to the root, if that is a known constant.
  std::optional<int64_t> step;
};

std::optional<Address> addressIn(const BlockLoop &loop, const llvm::MachineInstr &access);

/// An access through a pointer that one instruction steps. With another offset it can use the pointer's value
/// from before or after that step, or from another iteration, so the two need keep no order.
struct SlidingAccess {
  llvm::MachineInstr *access;
  const llvm::MachineOperand *base;
  /// The result of the instruction that steps the pointer.
  const llvm::MachineOperand *stepped;
  int64_t step;
  /// From `stepped`, in the same iteration.
  int64_t offset;
  /// The offset can be encoded for the pointers of this range of iterations, counted from the access's own.
  /// It includes -1 and 0.
  int earliest;
  int latest;

  [[nodiscard]] llvm::MachineInstr *increment() const {
    return const_cast<llvm::MachineInstr *>(stepped->getParent());
  }
};

/// Looks at most `reach` iterations away.
llvm::SmallVector<SlidingAccess> slidingAccesses(const BlockLoop &loop, int reach);

/// Makes the access use the pointer as it is before or after its step.
void rebase(const BlockLoop &loop, const SlidingAccess &sliding, bool followsIncrement);

} // namespace gyre
