#include "target/InOrder.h"

#include "target/Features.h"
#include "target/Opcodes.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

namespace gyre {

bool hasPipelining(const Triple &triple) {
  return triple.isARM() || triple.isThumb() || triple.isAArch64() || triple.isRISCV() || triple.isPPC();
}

// Arm merges the instructions of a hardware loop in the first of these. The second ends SSA form elsewhere.
bool followsPipelining(StringRef pass) {
  return pass == "ARM MVE TailPred and VPT Optimisation Pass" || pass == "Detect Dead Lanes";
}

// The generic processors borrow in-order models, but their code mostly runs out of order.
bool issuesInOrder(const MCSubtargetInfo &processor) {
  const MCSchedModel &model = processor.getSchedModel();
  return model.hasInstrSchedModel() && !model.isOutOfOrder() && !processor.getTuneCPU().empty() &&
         !processor.getTuneCPU().starts_with("generic");
}

bool repaysLargerLoops(const Function &function, bool ofVectors) {
  const Triple &triple = function.getParent()->getTargetTriple();
  const char *attribute = function.hasFnAttribute("tune-cpu") ? "tune-cpu" : "target-cpu";
  const StringRef name = function.getFnAttribute(attribute).getValueAsString();
  // Helium's cores have short latencies, and loops that cost nothing to count.
  if (!hasPipelining(triple) || name.empty() || name.starts_with("generic") || hasFeature(function, "mve") ||
      (ofVectors && triple.isRISCV()))
    return false;
  thread_local StringMap<bool> known;
  const auto [answer, isNew] = known.try_emplace(triple.str() + ' ' + name.str(), false);
  std::string error;
  if (const Target *target = isNew ? TargetRegistry::lookupTarget(triple, error) : nullptr) {
    const std::unique_ptr<MCSubtargetInfo> processor(target->createMCSubtargetInfo(triple, name, ""));
    answer->second = processor && issuesInOrder(*processor) && processor->getSchedModel().IssueWidth > 1;
  }
  return answer->second;
}

// RISC-V sets the vector type wherever it changes.
bool needsSetUp(const MachineInstr &instruction) {
  return tripleOf(instruction).isRISCV() && nameOf(instruction).starts_with("PseudoV");
}

// A conditional instruction of Thumb follows an `it`.
bool needsPrefix(const MachineInstr &instruction) {
  if (!tripleOf(instruction).isThumb() || instruction.isTerminator())
    return false;
  const StringRef name = nameOf(instruction);
  return name.starts_with("t2MOVCC") || name.ends_with("cc") ||
         instructionsOf(instruction).isPredicated(instruction);
}

std::optional<std::array<MachineInstr *, 2>> spellOutMultiplyAdd(MachineInstr &instruction) {
  const TargetInstrInfo &instructions = instructionsOf(instruction);
  const StringRef name = nameOf(instruction);
  if (!is_contained({"VMLAS", "VMLSS", "VNMLSS"}, name) || instructions.isPredicated(instruction))
    return std::nullopt;
  const auto add = [&](StringRef opcode, Register result, MachineOperand left, MachineOperand right) {
    left.setIsKill(false);
    right.setIsKill(false);
    return addThumbAlways(BuildMI(*instruction.getParent(), instruction, instruction.getDebugLoc(),
                                  opcodeNamed(opcode, instructions), result)
                              .add(left)
                              .add(right))
        .setMIFlags(instruction.getFlags())
        .getInstr();
  };
  const Register result = instruction.getOperand(0).getReg();
  const Register product = instruction.getMF()->getRegInfo().cloneVirtualRegister(result);
  MachineInstr *multiplication = add("VMULS", product, instruction.getOperand(2), instruction.getOperand(3));
  MachineOperand left = instruction.getOperand(1);
  MachineOperand right = MachineOperand::CreateReg(product, /*isDef=*/false);
  if (name == "VNMLSS")
    std::swap(left, right);
  return std::array{multiplication, add(name == "VMLAS" ? "VADDS" : "VSUBS", result, left, right)};
}

} // namespace gyre
