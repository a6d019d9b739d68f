#include "target/MachineCounter.h"

#include "target/Opcodes.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace gyre {
namespace {

enum Condition { Equal = 0, NotEqual = 1 };

bool endsHardwareLoop(const MachineBasicBlock &block) {
  return nameOf(*block.getFirstTerminator()) == "t2LoopEnd";
}

/// The instruction that computes the operand, before any copies and phis of one input.
MachineInstr *originOf(const MachineOperand &operand) {
  MachineInstr *origin = operand.getParent()->getMF()->getRegInfo().getVRegDef(operand.getReg());
  const bool passesOn = origin->isFullCopy() || (origin->isPHI() && origin->getNumOperands() == 3);
  return passesOn && origin->getOperand(1).getReg().isVirtual() ? originOf(origin->getOperand(1)) : origin;
}

/// The input from outside of the phi that the block's counter is kept in.
MachineOperand *firstCount(const MachineBasicBlock &body) {
  MachineInstr *decrement = originOf(body.getFirstTerminator()->getOperand(0));
  if (!decrementsHardwareCounter(*decrement) || decrement->getOperand(2).getImm() != 1)
    return nullptr;
  MachineInstr *phi = originOf(decrement->getOperand(1));
  if (!phi->isPHI() || phi->getParent() != &body)
    return nullptr;
  return &phi->getOperand(phi->getOperand(2).getMBB() == &body ? 3 : 1);
}

bool startsCounter(const MachineInstr &instruction) {
  return is_contained({"t2DoLoopStart", "t2WhileLoopSetup"}, nameOf(instruction));
}

/// Replaces a branch (count, target), which clobbers the flags, with a comparison and an ordinary branch.
void branchOnFlags(MachineInstr &branch, Condition condition) {
  const TargetInstrInfo &instructions = instructionsOf(branch);
  MachineBasicBlock &block = *branch.getParent();
  addThumbAlways(BuildMI(block, branch, branch.getDebugLoc(), opcodeNamed("t2CMPri", instructions))
                     .addReg(branch.getOperand(0).getReg())
                     .addImm(0));
  BuildMI(block, branch, branch.getDebugLoc(), opcodeNamed("t2Bcc", instructions))
      .add(branch.getOperand(1))
      .addImm(condition)
      .addReg(branch.getDesc().implicit_defs().front());
  branch.eraseFromParent();
}

void countInSoftware(MachineBasicBlock &block) {
  MachineInstr &branch = *block.getFirstTerminator();
  MachineInstr &decrement = *originOf(branch.getOperand(0));
  decrement.setDesc(opcodeNamed("t2SUBri", instructionsOf(branch)));
  addThumbAlways(MachineInstrBuilder(*block.getParent(), decrement)).addReg(0);
  branchOnFlags(branch, NotEqual);
}

void withdrawStart(MachineInstr &start) {
  MachineRegisterInfo &registers = start.getMF()->getRegInfo();
  const Register count = start.getOperand(0).getReg();
  registers.clearKillFlags(count);
  SmallVector<MachineInstr *, 1> guards;
  for (MachineInstr &user : registers.use_nodbg_instructions(count))
    if (nameOf(user) == "t2WhileLoopStart")
      guards.push_back(&user);
  for (MachineInstr *guard : guards)
    branchOnFlags(*guard, Equal);
  start.setDesc(instructionsOf(start).get(TargetOpcode::COPY));
}

} // namespace

bool decrementsHardwareCounter(const MachineInstr &instruction) { return nameOf(instruction) == "t2LoopDec"; }

std::optional<Refusal> whyCounterStays(const MachineBasicBlock &body) {
  const auto holds = [&](StringRef name) {
    return any_of(body, [&](const MachineInstr &each) { return nameOf(each).starts_with(name); });
  };
  if (holds("t2WhileLoop") || holds("t2DoLoopStart") || holds("MTCTR"))
    return refuse("it starts another loop's hardware counter");
  if (!endsHardwareLoop(body))
    return holds("t2LoopDec") ? std::optional(refuse("it counts for another loop")) : std::nullopt;
  if (holds("MVE_VCTP"))
    return refuse("the hardware loop masks its last iteration");
  const MachineOperand *count = firstCount(body);
  if (!count || !startsCounter(*originOf(*count)) ||
      body.getFirstTerminator()->getOperand(1).getMBB() != &body)
    return refuse("its hardware counter has an unusual form");
  return std::nullopt;
}

void restartHardwareCounter(MachineBasicBlock &body, ArrayRef<MachineBasicBlock *> prologue) {
  if (prologue.empty() || !endsHardwareLoop(body))
    return;
  withdrawStart(*originOf(originOf(prologue.front()->getFirstTerminator()->getOperand(0))->getOperand(1)));

  MachineFunction &function = *body.getParent();
  const TargetInstrInfo &instructions = *function.getSubtarget().getInstrInfo();
  const MachineInstr &branch = *body.getFirstTerminator();
  MachineBasicBlock *preheader = function.CreateMachineBasicBlock();
  function.insert(body.getIterator(), preheader);
  prologue.back()->ReplaceUsesOfBlockWith(&body, preheader);
  body.replacePhiUsesWith(prologue.back(), preheader);
  preheader->addSuccessor(&body);

  MachineOperand &count = *firstCount(body);
  const Register started = function.getRegInfo().cloneVirtualRegister(branch.getOperand(0).getReg());
  const Register left = prologue.back()->getFirstTerminator()->getOperand(0).getReg();
  BuildMI(preheader, branch.getDebugLoc(), opcodeNamed("t2DoLoopStart", instructions), started).addReg(left);
  instructions.insertUnconditionalBranch(*preheader, &body, branch.getDebugLoc());
  count.setReg(started);
  for (MachineBasicBlock *block : prologue)
    countInSoftware(*block);
}

} // namespace gyre
