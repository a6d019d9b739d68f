#include "pipeline/Pins.h"

#include "pipeline/BlockLoop.h"
#include "target/InOrder.h"
#include "target/MachineAddresses.h"
#include "target/Opcodes.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr StringLiteral pinName = ".Lgyre.pin";

void makeVolatile(MachineInstr &access) {
  MachineFunction &function = *access.getMF();
  access.setMemRefs(function, map_to_vector(access.memoperands(), [&](const MachineMemOperand *old) {
                      return function.getMachineMemOperand(old,
                                                           old->getFlags() | MachineMemOperand::MOVolatile);
                    }));
}

} // namespace

void pinOrder(MachineBasicBlock &kernel) {
  MCSymbol *symbol = kernel.getParent()->getContext().getOrCreateSymbol(pinName);
  const auto pin = [&](MachineBasicBlock::iterator place) {
    return BuildMI(kernel, place, DebugLoc(),
                   instructionsOf(kernel.back()).get(TargetOpcode::ANNOTATION_LABEL))
        .addSym(symbol);
  };
  bool followsPrefix = false;
  // Phis become copies after any labels at the start of the block, so those may read no register.
  bool hasBegun = false;
  for (MachineInstr &instruction :
       make_early_inc_range(make_range(kernel.getFirstNonPHI(), kernel.getFirstTerminator()))) {
    if (isFree(instruction) && !instruction.isCopy())
      continue;
    makeVolatile(instruction);
    const bool isFirst = !std::exchange(hasBegun, hasBegun || !isFree(instruction));
    // Neighbours may share the prefix that makes them conditional.
    const bool hasPrefix = needsPrefix(instruction);
    if (std::exchange(followsPrefix, hasPrefix) && hasPrefix)
      continue;
    const MachineInstrBuilder before = pin(instruction);
    if (instruction.mayLoadOrStore() || instruction.getNumExplicitDefs() == 0 ||
        !isVirtual(instruction.getOperand(0)))
      continue;
    if (const std::optional<RegisterOffset> sum = asConstantSum(instruction.getOperand(0));
        sum && isVirtual(*sum->base)) {
      if (!isFirst)
        before.addReg(sum->base->getReg(), RegState::Implicit);
      pin(std::next(MachineBasicBlock::iterator(instruction)))
          .addReg(instruction.getOperand(0).getReg(), RegState::Implicit);
    }
  }
}

bool removePins(MachineFunction &function, AAResults * /*aliases*/, const StageContext & /*context*/) {
  const MCSymbol *pin = function.getContext().lookupSymbol(pinName);
  if (!pin)
    return false;
  bool removed = false;
  for (MachineBasicBlock &block : function) {
    for (MachineInstr &instruction : make_early_inc_range(block)) {
      if (instruction.isAnnotationLabel() && instruction.getOperand(0).getMCSymbol() == pin) {
        instruction.eraseFromParent();
        removed = true;
      }
    }
  }
  return removed;
}

} // namespace gyre
