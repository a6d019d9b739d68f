// LLVM installs no back end's opcodes, so instructions are known by name.
#pragma once

#include "support/Check.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

namespace gyre {

inline const llvm::TargetInstrInfo &instructionsOf(const llvm::MachineInstr &instruction) {
  return *instruction.getMF()->getSubtarget().getInstrInfo();
}

inline const llvm::Triple &tripleOf(const llvm::MachineInstr &instruction) {
  return instruction.getMF()->getSubtarget().getTargetTriple();
}

inline llvm::StringRef nameOf(const llvm::MachineInstr &instruction) {
  return instructionsOf(instruction).getName(instruction.getOpcode());
}

inline const llvm::MCInstrDesc &opcodeNamed(llvm::StringRef name, const llvm::TargetInstrInfo &instructions) {
  for (unsigned opcode = 0; opcode < instructions.getNumOpcodes(); ++opcode)
    if (instructions.getName(opcode) == name)
      return instructions.get(opcode);
  broken("the back end has the instructions that Gyre names");
}

/// Adds the operands that make an instruction of Thumb unconditional.
inline const llvm::MachineInstrBuilder &addThumbAlways(const llvm::MachineInstrBuilder &instruction) {
  constexpr int always = 14;
  return instruction.addImm(always).addReg(0);
}

} // namespace gyre
