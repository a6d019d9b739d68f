#pragma once

#include "support/Refusal.h"

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace gyre {

/// A machine loop in SSA form that is one block, with one way in and one way out:
///
///     entry -> body -> exit
///              ^__|
struct BlockLoop {
  /// The loop that `body` forms by branching to itself, if copies of the block can take its edges.
  static OrRefusal<BlockLoop> of(llvm::MachineBasicBlock &body);

  llvm::MachineBasicBlock *entry;
  llvm::MachineBasicBlock *body;
  llvm::MachineBasicBlock *exit;

  [[nodiscard]] llvm::MachineFunction &function() const { return *body->getParent(); }
  [[nodiscard]] llvm::MachineRegisterInfo &registers() const { return function().getRegInfo(); }

  /// A phi's inputs, whichever order they stand in.
  [[nodiscard]] llvm::MachineOperand &initial(llvm::MachineInstr &phi) const;
  [[nodiscard]] llvm::MachineOperand &carried(llvm::MachineInstr &phi) const;

  /// The instruction of the body that defines the register, or null.
  [[nodiscard]] llvm::MachineInstr *definition(llvm::Register value) const;
  /// The first register of a chain of plain copies in the body.
  [[nodiscard]] llvm::Register beforeCopies(llvm::Register value) const;

  /// Adds `result = COPY source` to the body.
  llvm::MachineInstr &insertCopy(llvm::MachineBasicBlock::iterator before, llvm::Register result,
                                 llvm::Register source) const;
};

/// Whether the instruction only renames or regroups registers, so that no machine instruction results.
bool isFree(const llvm::MachineInstr &instruction);

inline bool isVirtual(const llvm::MachineOperand &operand) {
  return operand.isReg() && operand.getReg().isVirtual();
}

} // namespace gyre
