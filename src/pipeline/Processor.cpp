#include "pipeline/Processor.h"

#include "pipeline/BlockLoop.h"
#include "target/Opcodes.h"

using namespace llvm;

namespace gyre {
namespace {

/// The class of a copy between two registers of one class, if the target has a move for it.
const TargetRegisterClass *movedClass(const MachineInstr &instruction) {
  if (!instruction.isFullCopy() || !all_of(instruction.explicit_operands(), isVirtual))
    return nullptr;
  const MachineRegisterInfo &registers = instruction.getMF()->getRegInfo();
  const TargetRegisterClass *moved = registers.getRegClass(instruction.getOperand(0).getReg());
  return moved == registers.getRegClass(instruction.getOperand(1).getReg()) && moved->getNumRegs() > 4 &&
                 !moved->expensiveOrImpossibleToCopy()
             ? moved
             : nullptr;
}

} // namespace

Processor::Processor(MachineFunction &function) : function(function) { model.init(&function.getSubtarget()); }

Demand Processor::modelledDemand(const MachineInstr &instruction) const {
  Demand demand;
  demand.firstWrite = demand.lastWrite = model.computeInstrLatency(&instruction);
  const MCSchedClassDesc *kind = model.hasInstrSchedModel() ? model.resolveSchedClass(&instruction) : nullptr;
  if (!kind || !kind->isValid())
    return demand;
  demand.slots = std::max<int>(kind->NumMicroOps, 1);
  demand.beginsGroup = kind->BeginGroup;
  demand.endsGroup = kind->EndGroup;
  demand.writesInOrder = !kind->RetireOOO && !model.getMCSchedModel()->isOutOfOrder();
  for (const MCWriteProcResEntry &use :
       make_range(model.getWriteProcResBegin(kind), model.getWriteProcResEnd(kind)))
    if (use.ReleaseAtCycle > use.AcquireAtCycle)
      demand.holds.push_back({use.ProcResourceIdx, use.AcquireAtCycle, use.ReleaseAtCycle});
  for (unsigned result = 0;
       result < std::min<unsigned>(instruction.getNumExplicitDefs(), kind->NumWriteLatencyEntries); ++result)
    demand.firstWrite = std::min<int>(demand.firstWrite,
                                      model.getSubtargetInfo()->getWriteLatencyEntry(kind, result)->Cycles);
  return demand;
}

Demand Processor::demandOf(const MachineInstr &instruction) const {
  const TargetRegisterClass *moved = movedClass(instruction);
  if (!moved)
    return modelledDemand(instruction);
  // The model describes moves, not copies; the target shows which move it would choose.
  const auto [known, isNew] = moves.try_emplace(moved);
  if (isNew) {
    const TargetInstrInfo &instructions = instructionsOf(instruction);
    MachineBasicBlock *scratch = function.CreateMachineBasicBlock();
    function.push_back(scratch);
    instructions.lowerCopy(
        BuildMI(scratch, DebugLoc(), instructions.get(TargetOpcode::COPY), moved->getRegister(2))
            .addReg(moved->getRegister(3)),
        function.getSubtarget().getRegisterInfo());
    known->second = modelledDemand(scratch->back());
    scratch->eraseFromParent();
  }
  return known->second;
}

int Processor::latency(const MachineOperand &result, const MachineOperand &use) const {
  const MachineInstr *producer = result.getParent();
  if (movedClass(*producer))
    return demandOf(*producer).lastWrite;
  // Flags have no entry of their own.
  if (result.getReg().isPhysical())
    return model.computeInstrLatency(producer);
  return model.computeOperandLatency(producer, result.getOperandNo(), use.getParent(), use.getOperandNo());
}

} // namespace gyre
