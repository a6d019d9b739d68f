#include "pipeline/Peel.h"

#include "target/Opcodes.h"

#include "llvm/CodeGen/MachineMemOperand.h"

using namespace llvm;

namespace gyre {
namespace {

/// A memory operand names its address by an IR value and its scopes, which hold for one iteration. Later
/// passes would compare those of different iterations as if they were of the same.
void forgetIteration(MachineInstr &access) {
  MachineFunction &function = *access.getMF();
  SmallVector<MachineMemOperand *, 2> operands;
  for (MachineMemOperand *old : access.memoperands()) {
    const AAMDNodes type(old->getAAInfo().TBAA, nullptr, nullptr, nullptr, nullptr);
    operands.push_back(!old->getValue() && !old->getAAInfo().Scope && !old->getAAInfo().NoAlias
                           ? old
                           : function.getMachineMemOperand(MachinePointerInfo(old->getAddrSpace()),
                                                           old->getFlags(), old->getMemoryType(),
                                                           old->getAlign(), type, old->getRanges(),
                                                           old->getSyncScopeID(), old->getSuccessOrdering(),
                                                           old->getFailureOrdering()));
  }
  access.setMemRefs(function, operands);
}

/// A register that the loop used last is now used again.
void prepareForCopies(const BlockLoop &loop) {
  for (MachineInstr &instruction : *loop.body) {
    forgetIteration(instruction);
    for (const MachineOperand &use : instruction.all_uses())
      if (isVirtual(use))
        loop.registers().clearKillFlags(use.getReg());
  }
}

MachineInstr &appendCopy(const MachineInstr &original, const Peeled &copy) {
  MachineInstr *instruction = copy.block->getParent()->CloneMachineInstr(&original);
  for (MachineOperand &operand : instruction->operands())
    if (isVirtual(operand))
      operand.setReg(copy.of(operand.getReg()));
  copy.block->push_back(instruction);
  return *instruction;
}

/// The phis keep the input that the loop's have from `predecessor`.
Peeled copyBody(const BlockLoop &loop, MachineFunction::iterator place, MachineBasicBlock *predecessor) {
  prepareForCopies(loop);
  Peeled copy;
  copy.block = loop.function().CreateMachineBasicBlock(loop.body->getBasicBlock());
  loop.function().insert(place, copy.block);
  copy.block->setCallFrameSize(loop.body->getCallFrameSize());
  const auto originals = make_range(loop.body->begin(), loop.body->getFirstTerminator());
  for (const MachineInstr &original : originals)
    for (const MachineOperand &result : original.all_defs())
      if (isVirtual(result))
        copy.registers[result.getReg()] = loop.registers().cloneVirtualRegister(result.getReg());
  for (MachineInstr &original : originals) {
    MachineInstr &instruction = appendCopy(original, copy);
    copy.instructions[&original] = &instruction;
    if (!original.isPHI())
      continue;
    instruction.removeOperand(4);
    instruction.removeOperand(3);
    instruction.getOperand(1).setReg(
        (predecessor == loop.body ? loop.carried(original) : loop.initial(original)).getReg());
    instruction.getOperand(2).setMBB(predecessor);
  }
  return copy;
}

void jump(MachineBasicBlock &from, MachineBasicBlock *to, const BlockLoop &loop) {
  instructionsOf(loop.body->back()).insertUnconditionalBranch(from, to, loop.body->findBranchDebugLoc());
}

} // namespace

// Each copy stands next to the loop, so whatever fell through to its old neighbour now falls through to it.

Peeled peelFront(BlockLoop &loop) {
  Peeled copy = copyBody(loop, loop.body->getIterator(), loop.entry);
  for (MachineInstr &phi : loop.body->phis())
    loop.initial(phi).setReg(copy.of(loop.carried(phi).getReg()));
  loop.body->replacePhiUsesWith(loop.entry, copy.block);
  loop.entry->ReplaceUsesOfBlockWith(loop.body, copy.block);
  copy.block->addSuccessor(loop.body);
  jump(*copy.block, loop.body, loop);
  loop.entry = copy.block;
  return copy;
}

Peeled peelBack(BlockLoop &loop) {
  Peeled copy = copyBody(loop, std::next(loop.body->getIterator()), loop.body);
  for (const MachineInstr &original : *loop.body)
    for (const MachineOperand &result : make_filter_range(original.all_defs(), isVirtual))
      for (MachineOperand &use : make_early_inc_range(loop.registers().use_operands(result.getReg())))
        if (!is_contained({loop.body, copy.block}, use.getParent()->getParent()))
          use.setReg(copy.of(result.getReg()));
  loop.exit->replacePhiUsesWith(loop.body, copy.block);
  loop.body->ReplaceUsesOfBlockWith(loop.exit, copy.block);
  copy.block->addSuccessor(loop.exit);
  jump(*copy.block, loop.exit, loop);
  loop.exit = copy.block;
  return copy;
}

void addExitTest(const Peeled &front, const BlockLoop &loop) {
  front.block->back().eraseFromParent();
  front.block->removeSuccessor(loop.body);
  for (const MachineInstr &terminator : loop.body->terminators())
    appendCopy(terminator, front);
  if (!front.block->back().isBarrier())
    jump(*front.block, loop.exit, loop);
  for (auto *successor = loop.body->succ_begin(); successor != loop.body->succ_end(); ++successor)
    front.block->copySuccessor(loop.body, successor);
}

} // namespace gyre
