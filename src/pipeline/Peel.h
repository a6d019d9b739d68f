// Peels one iteration from a single-block machine loop. A copy has fresh virtual registers and the same
// physical ones. It runs unconditionally, and the loop's count is not changed: both are the caller's concern.
#pragma once

#include "pipeline/BlockLoop.h"

namespace gyre {

struct Peeled {
  llvm::MachineBasicBlock *block = nullptr;
  llvm::DenseMap<llvm::Register, llvm::Register> registers;
  /// All but the terminators have a copy.
  llvm::DenseMap<const llvm::MachineInstr *, llvm::MachineInstr *> instructions;

  /// The copy's version of a register of the loop; any other register is itself.
  [[nodiscard]] llvm::Register of(llvm::Register original) const {
    return registers.lookup_or(original, original);
  }
};

/// The copy becomes the loop's entry. Its phis have only the initial values, and the loop starts from its
/// results.
Peeled peelFront(BlockLoop &loop);

/// The copy becomes the loop's exit. Its phis have only the carried values, and what follows uses its
/// results.
Peeled peelBack(BlockLoop &loop);

/// Ends a copy at the front with the loop's test, so that it may leave for the loop's exit. The caller gives
/// the phis there their new inputs.
void addExitTest(const Peeled &front, const BlockLoop &loop);

} // namespace gyre
