#include "pipeline/Legality.h"

#include "target/MachineCounter.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace gyre {
namespace {

std::optional<Refusal> whyFixed(const MachineInstr &instruction) {

  if (instruction.isInlineAsm() && instruction.mayLoadOrStore())
    return refuse("inline assembly accesses memory");
  if (instruction.hasUnmodeledSideEffects() ||
      (!instruction.memoperands_empty() && instruction.hasOrderedMemoryRef()) ||
      instruction.isNotDuplicable() || instruction.isConvergent() || instruction.isBundle() ||
      instruction.isPosition())
    return refuse("an instruction has side effects");

  return std::nullopt;
}

/// A physical register may be read throughout, or else be set and read within one iteration, as flags are.
/// The reserved ones hold modes, which outlast the loop.
std::optional<Refusal> whyPhysicalRegistersStay(const BlockLoop &loop) {
  const MachineRegisterInfo &registers = loop.registers();
  SmallSetVector<Register, 4> written;
  SmallSetVector<Register, 4> readFirst;
  const auto varies = [&](const MachineOperand &operand) {
    return operand.getReg().isPhysical() && !registers.isConstantPhysReg(operand.getReg());
  };
  for (const MachineInstr &instruction : instructionsWithoutDebug(loop.body->begin(), loop.body->end())) {
    for (const MachineOperand &use : make_filter_range(instruction.all_uses(), varies))
      if (!written.contains(use.getReg()))
        readFirst.insert(use.getReg());
    if (instruction.isTerminator())
      continue;
    for (const MachineOperand &result : make_filter_range(instruction.all_defs(), varies)) {
      if (registers.isReserved(result.getReg()) && !result.isDead())
        return refuse("it changes a control register");
      written.insert(result.getReg());
    }
  }
  for (const Register read : readFirst)
    if (any_of(written,
               [&](Register each) { return registers.getTargetRegisterInfo()->regsOverlap(each, read); }))
      return refuse("it carries a value in a fixed register");
  return std::nullopt;
}

} // namespace

std::optional<Refusal> whyNotPipelinable(const BlockLoop &loop, const Loop &source) {
  if (loop.function().getFunction().hasFnAttribute(Attribute::StrictFP))
    return refuse("floating-point exceptions are observed");
  if (any_of(*loop.body, [](const MachineInstr &each) { return each.isCall(); }))
    return refuse("it makes a call");
  // Instruction selection leaves some accesses undescribed, so only the IR can tell.
  for (const BasicBlock *block : source.blocks())
    if (any_of(*block, [](const Instruction &each) { return each.isVolatile() || each.isAtomic(); }))
      return refuse("it has a volatile or atomic access");
  for (const MachineInstr &instruction : instructionsWithoutDebug(
           loop.body->getFirstNonPHI(), loop.body->getFirstTerminator(), /*SkipPseudoOp=*/false))
    if (std::optional<Refusal> obstacle = isFree(instruction) ? std::nullopt : whyFixed(instruction))
      return obstacle;
  if (std::optional<Refusal> obstacle = whyCounterStays(*loop.body))
    return obstacle;
  return whyPhysicalRegistersStay(loop);
}

} // namespace gyre
