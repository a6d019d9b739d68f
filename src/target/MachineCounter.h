// Hardware loops in machine code. POWER's branch counts wherever it stands, so a copy of it needs no care.
// Arm's counter belongs to one loop: it starts just before it, and no other block may count with it.
#pragma once

#include "support/Refusal.h"

#include "llvm/CodeGen/MachineBasicBlock.h"

#include <optional>

namespace gyre {

/// Whether this is the decrement that will merge with a hardware loop's branch, and so costs nothing.
bool decrementsHardwareCounter(const llvm::MachineInstr &instruction);

/// What forbids peeling a single-block loop because of its hardware counter, if anything does.
std::optional<Refusal> whyCounterStays(const llvm::MachineBasicBlock &body);

/// Makes `prologue`, the blocks peeled from the front of `body` in their order, count with ordinary
/// instructions, and starts the hardware counter after them.
void restartHardwareCounter(llvm::MachineBasicBlock &body,
                            llvm::ArrayRef<llvm::MachineBasicBlock *> prologue);

} // namespace gyre
