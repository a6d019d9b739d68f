#include "pipeline/Rotation.h"

#include "pipeline/Peel.h"
#include "target/Opcodes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;

namespace gyre {
namespace {

using Instructions = SmallVector<MachineInstr *>;

Instructions listOf(MachineBasicBlock::iterator first, MachineBasicBlock::iterator last) {
  return to_vector(make_pointer_range(make_range(first, last)));
}

/// Defines `result` from what a head left behind: the first head's if the loop was skipped or is just
/// starting.
void joinHeads(MachineBasicBlock &block, Register result, Register first, Register latest,
               const BlockLoop &loop) {
  BuildMI(block, block.getFirstNonPHI(), DebugLoc(), instructionsOf(loop.body->back()).get(TargetOpcode::PHI),
          result)
      .addReg(first)
      .addMBB(loop.entry)
      .addReg(latest)
      .addMBB(loop.body);
}

} // namespace

void rotate(BlockLoop &loop, MachineBasicBlock::iterator tail) {
  MachineBasicBlock &body = *loop.body;
  const Instructions phis = listOf(body.begin(), body.getFirstNonPHI());
  const Instructions head = listOf(body.getFirstNonPHI(), tail);
  const Instructions rest = listOf(tail, body.getFirstTerminator());
  const Peeled back = peelBack(loop);
  const Peeled front = peelFront(loop);
  addExitTest(front, loop);
  for (const MachineInstr *instruction : rest)
    front.instructions.at(instruction)->eraseFromParent();

  // The tail now gets the values of the phis and of the head from the trip before.
  SmallMapVector<Register, Register, 16> delayed;
  for (const MachineInstr *instruction : concat<MachineInstr *const>(phis, head)) {
    back.instructions.at(instruction)->eraseFromParent();
    for (const MachineOperand &result : make_filter_range(instruction->all_defs(), isVirtual))
      delayed[result.getReg()] = loop.registers().cloneVirtualRegister(result.getReg());
  }
  const auto inTail = [&](Register value) { return delayed.contains(value) ? delayed[value] : value; };
  for (MachineInstr *instruction : rest)
    for (MachineOperand &use : make_filter_range(instruction->all_uses(), isVirtual))
      use.setReg(inTail(use.getReg()));

  // The head follows the tail of the iteration before it, so it needs no phis of its own.
  if (!head.empty())
    body.splice(head.front(), &body, tail, body.getFirstTerminator());
  DenseMap<Register, Register> carried;
  for (MachineInstr *phi : phis) {
    const Register value = phi->getOperand(0).getReg();
    carried[value] = inTail(loop.carried(*phi).getReg());
    phi->eraseFromParent();
    loop.insertCopy(head.empty() ? body.getFirstTerminator() : MachineBasicBlock::iterator(head.front()),
                    value, carried[value]);
  }
  for (const auto &[value, late] : delayed) {
    joinHeads(body, late, front.of(value), carried.lookup_or(value, value), loop);
    joinHeads(*back.block, back.of(value), front.of(value), carried.lookup_or(value, value), loop);
  }
}

void deleteDeadValues(ArrayRef<MachineBasicBlock *> blocks) {
  MachineRegisterInfo &registers = blocks.front()->getParent()->getRegInfo();
  SmallSetVector<MachineInstr *, 32> suspects;
  for (MachineBasicBlock *block : blocks)
    for (MachineInstr &instruction : *block)
      if (instruction.isPHI() || isFree(instruction))
        suspects.insert(&instruction);
  SmallSetVector<MachineInstr *, 32> needed;
  for (MachineInstr *suspect : suspects)
    if (any_of(registers.use_nodbg_instructions(suspect->getOperand(0).getReg()),
               [&](MachineInstr &user) { return !suspects.contains(&user); }))
      needed.insert(suspect);
  for (size_t next = 0; next < needed.size(); ++next)
    for (const MachineOperand &use : make_filter_range(needed[next]->all_uses(), isVirtual))
      if (MachineInstr *source = registers.getVRegDef(use.getReg()); suspects.contains(source))
        needed.insert(source);
  for (MachineInstr *suspect : suspects) {
    if (!needed.contains(suspect)) {
      registers.markUsesInDebugValueAsUndef(suspect->getOperand(0).getReg());
      suspect->eraseFromParent();
    }
  }
}

} // namespace gyre
