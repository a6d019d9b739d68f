#include "pipeline/BlockLoop.h"

#include "target/MachineCounter.h"
#include "target/Opcodes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;

namespace gyre {
namespace {

bool isPlainBranch(const MachineInstr &terminator) {
  return terminator.isBranch() && !terminator.isIndirectBranch() && none_of(terminator.all_defs(), isVirtual);
}

bool readsWholeRegisters(const MachineInstr &phi) {
  return none_of(phi.all_uses(), [](const MachineOperand &use) { return use.getSubReg() || use.isUndef(); });
}

/// Registers of one file count towards the same pressure.
bool shareFile(Register left, Register right, const MachineRegisterInfo &registers) {
  for (PSetIterator ours = registers.getPressureSets(VirtRegOrUnit(left)); ours.isValid(); ++ours)
    for (PSetIterator theirs = registers.getPressureSets(VirtRegOrUnit(right)); theirs.isValid(); ++theirs)
      if (*ours == *theirs)
        return true;
  return false;
}

} // namespace

OrRefusal<BlockLoop> BlockLoop::of(MachineBasicBlock &body) {
  if (body.succ_size() != 2)
    return refuse("it has no single exit");
  const auto other = [&](auto blocks) {
    return *blocks.begin() == &body ? *std::next(blocks.begin()) : *blocks.begin();
  };
  if (body.pred_size() != 2)
    return refuse("it has no single entry");
  const BlockLoop loop{other(body.predecessors()), &body, other(body.successors())};
  if (body.hasAddressTaken() || body.isEHPad() || body.isInlineAsmBrIndirectTarget() ||
      loop.exit->isEHPad() || body.terminators().empty() || !all_of(body.terminators(), isPlainBranch) ||
      any_of(loop.entry->terminators(), [](const MachineInstr &each) { return each.isIndirectBranch(); }))
    return refuse("it is entered or left by a computed jump");
  if (!all_of(body.phis(), readsWholeRegisters))
    return refuse("it carries part of a register");
  if (!body.livein_empty() || !loop.exit->livein_empty())
    return refuse("a fixed register is live across it");
  return loop;
}

MachineOperand &BlockLoop::initial(MachineInstr &phi) const {
  return phi.getOperand(phi.getOperand(2).getMBB() == body ? 3 : 1);
}

MachineOperand &BlockLoop::carried(MachineInstr &phi) const {
  return phi.getOperand(phi.getOperand(2).getMBB() == body ? 1 : 3);
}

MachineInstr *BlockLoop::definition(Register value) const {
  MachineInstr *instruction = value.isVirtual() ? registers().getVRegDef(value) : nullptr;
  return instruction && instruction->getParent() == body ? instruction : nullptr;
}

Register BlockLoop::beforeCopies(Register value) const {
  const MachineInstr *copy = definition(value);
  return copy && copy->isFullCopy() && isVirtual(copy->getOperand(1)) && isFree(*copy)
             ? beforeCopies(copy->getOperand(1).getReg())
             : value;
}

MachineInstr &BlockLoop::insertCopy(MachineBasicBlock::iterator before, Register result,
                                    Register source) const {
  const TargetInstrInfo &instructions = *function().getSubtarget().getInstrInfo();
  return *BuildMI(*body, before, DebugLoc(), instructions.get(TargetOpcode::COPY), result).addReg(source);
}

bool isFree(const MachineInstr &instruction) {
  if (!instruction.isCopy())
    return (instruction.isRegSequence() || instruction.isInsertSubreg() || instruction.isSubregToReg() ||
            instruction.isImplicitDef() || decrementsHardwareCounter(instruction)) &&
           isVirtual(instruction.getOperand(0));
  const MachineRegisterInfo &registers = instruction.getMF()->getRegInfo();
  const Register result = instruction.getOperand(0).getReg();
  const Register source = instruction.getOperand(1).getReg();
  return result.isVirtual() &&
         (source.isVirtual() ? shareFile(result, source, registers) : registers.isConstantPhysReg(source));
}

} // namespace gyre
