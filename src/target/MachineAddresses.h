// The address arithmetic of machine instructions. What is not recognised here is treated as unknown.
#pragma once

#include "llvm/CodeGen/MachineInstr.h"

#include <optional>

namespace gyre {

struct RegisterOffset {
  const llvm::MachineOperand *base;
  int64_t offset;
};

/// The address of the first byte that a load or store touches.
std::optional<RegisterOffset> addressOf(const llvm::MachineInstr &access);

/// The value of `result`, if its instruction adds a constant to a register, perhaps while accessing memory.
std::optional<RegisterOffset> asConstantSum(const llvm::MachineOperand &result);

/// Whether the instruction adds its two source registers, at the width of an address.
bool addsRegisters(const llvm::MachineInstr &instruction);

/// Whether the access, or another form of it, can have this offset from its base.
bool takesOffset(const llvm::MachineInstr &access, int64_t offset);

/// Makes an access that `takesOffset` use the address `base + offset`.
void setAddress(llvm::MachineInstr &access, llvm::Register base, int64_t offset);

/// If the access steps its base, and can be spelt as a plain access and an addition, puts those before it.
/// They define the same registers, so the caller must remove it.
std::optional<std::array<llvm::MachineInstr *, 2>> spellOutUpdate(llvm::MachineInstr &access);

} // namespace gyre
