#include "target/MachineAddresses.h"

#include "target/Opcodes.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace gyre {
namespace {

/// Where an access keeps its address, and how it spells the offset.
struct Layout {
  enum class Offset {
    /// In bytes, of a range that is not known here.
    Bytes,
    /// AArch64 has a form for multiples of the size, and one for small offsets of either sign.
    Scaled,
    Unscaled,
    /// Thumb has one form for each sign.
    Thumb,
    /// In words, with bit 8 for minus.
    Vfp,
    TwelveBits,
    /// Neon's structure accesses have none, and step by their size.
    Absent,
  };
  enum class Update { None, Before, After };

  Offset offset;
  Update update = Update::None;
  int64_t size = 1;
  /// The name's part that is the same in every form.
  StringRef kind = "";

  /// The data comes first, and an updated base is one more result. The offset follows the base.
  [[nodiscard]] unsigned base() const { return update == Update::None ? 1 : 2; }
};

using Offset = Layout::Offset;
using Update = Layout::Update;

constexpr int64_t vfpMinus = 256;

Update consumeUpdate(StringRef &name, StringRef before, StringRef after) {
  if (name.consume_back(before))
    return Update::Before;
  return name.consume_back(after) ? Update::After : Update::None;
}

/// Such as LD2Twov4s, or LD1Rv4s, which loads one element for all lanes.
std::optional<Layout> structureLayout(StringRef name) {
  const Update update = name.consume_back("_POST") ? Update::After : Update::None;
  const auto [count, lanes] = name.drop_front(3).split('v');
  const int registers =
      StringSwitch<int>(count).Case("One", 1).Case("Two", 2).Case("Three", 3).Case("Four", 4).Default(0);
  if (registers != 0)
    return Layout{Offset::Absent, update,
                  registers * (is_contained({"16b", "8h", "4s", "2d"}, lanes) ? 16 : 8), name};
  if (count == "R")
    return Layout{Offset::Absent, update, (name[2] - '0') << StringRef("bhsd").find(lanes.back()), name};
  return std::nullopt;
}

std::optional<Layout> aarch64Layout(StringRef name) {
  if (name.size() > 3 && isDigit(name[2]) && (name.starts_with("LD") || name.starts_with("ST")))
    return structureLayout(name);
  Layout layout{Offset::Bytes};
  const bool isUnscaled = name.consume_front("LDUR") || name.consume_front("STUR");
  if (isUnscaled ? !name.consume_back("i") : !name.consume_front("LDR") && !name.consume_front("STR"))
    return std::nullopt;
  if (isUnscaled)
    layout.offset = Offset::Unscaled;
  else if (name.consume_back("ui"))
    layout.offset = Offset::Scaled;
  else if (layout.update = consumeUpdate(name, "pre", "post"); layout.update == Update::None)
    return std::nullopt;
  layout.kind = name;
  layout.size = StringSwitch<int>(name)
                    .Cases({"B", "BB", "SBW", "SBX"}, 1)
                    .Cases({"H", "HH", "SHW", "SHX"}, 2)
                    .Cases({"S", "W", "SW"}, 4)
                    .Cases({"D", "X"}, 8)
                    .Case("Q", 16)
                    .Default(0);
  return layout.size ? std::optional(layout) : std::nullopt;
}

std::optional<Layout> armLayout(StringRef name) {
  if (is_contained({"VLDRS", "VLDRD", "VSTRS", "VSTRD"}, name))
    return Layout{Offset::Vfp};
  if (name.consume_front("MVE_VLDR") || name.consume_front("MVE_VSTR")) {
    const Update update = consumeUpdate(name, "_pre", "_post");
    // Gathers and scatters have a further suffix.
    return name.contains('_') ? std::nullopt : std::optional(Layout{Offset::Bytes, update});
  }
  const Update update = consumeUpdate(name, "_PRE", "_POST");
  if ((update == Update::None && !name.consume_back("i12") && !name.consume_back("i8")) ||
      !is_contained({"t2LDR", "t2LDRB", "t2LDRH", "t2LDRSB", "t2LDRSH", "t2STR", "t2STRB", "t2STRH"}, name))
    return std::nullopt;
  return Layout{update == Update::None ? Offset::Thumb : Offset::Bytes, update, 1, name};
}

std::optional<Layout> layoutByName(const MachineInstr &access) {
  const Triple &triple = tripleOf(access);
  const StringRef name = nameOf(access);
  if (triple.isAArch64())
    return aarch64Layout(name);
  if (triple.isARM() || triple.isThumb())
    return armLayout(name);
  if (triple.isRISCV() && is_contained({"LB", "LBU", "LH", "LHU", "LW", "LWU", "LD", "FLH", "FLW", "FLD",
                                        "SB", "SH", "SW", "SD", "FSH", "FSW", "FSD"},
                                       name))
    return Layout{Offset::TwelveBits};
  return std::nullopt;
}

/// None for an address in the frame or of a symbol.
std::optional<Layout> layoutOf(const MachineInstr &access) {
  const std::optional<Layout> layout = access.mayLoadOrStore() ? layoutByName(access) : std::nullopt;
  if (!layout || !access.getOperand(layout->base()).isReg() || instructionsOf(access).isPredicated(access))
    return std::nullopt;
  if (layout->offset != Offset::Absent)
    return access.getOperand(layout->base() + 1).isImm() ? layout : std::nullopt;
  // The zero register stands for the size.
  const bool stepsByRegister = layout->update == Update::After && access.getOperand(3).getReg().isVirtual();
  return stepsByRegister ? std::nullopt : layout;
}

/// The offset or, where the base is updated, the step.
int64_t constantOf(const MachineInstr &access, const Layout &layout) {
  if (layout.offset == Offset::Absent)
    return layout.update == Update::None ? 0 : layout.size;
  const int64_t immediate = access.getOperand(layout.base() + 1).getImm();
  if (layout.offset == Offset::Vfp)
    return 4 * (immediate >= vfpMinus ? vfpMinus - immediate : immediate);
  return layout.offset == Offset::Scaled ? immediate * layout.size : immediate;
}

void constrainOperands(MachineInstr &instruction) {
  MachineRegisterInfo &registers = instruction.getMF()->getRegInfo();
  for (const MachineOperand &operand : instruction.explicit_operands())
    if (operand.isReg() && operand.getReg().isVirtual() && !operand.getSubReg())
      if (const TargetRegisterClass *needed = instruction.getRegClassConstraint(
              operand.getOperandNo(), &instructionsOf(instruction), registers.getTargetRegisterInfo()))
        check(registers.constrainRegClass(operand.getReg(), needed),
              "the parts of an update take its registers");
}

struct Encoding {
  std::string name;
  int64_t immediate;
};

std::optional<Encoding> encode(const std::optional<Layout> &layout, StringRef name, int64_t offset) {
  switch (layout ? layout->offset : Offset::Absent) {
  case Offset::Scaled:
  case Offset::Unscaled:
    if (offset % layout->size == 0 && isUInt<12>(offset / layout->size))
      return Encoding{(name.take_front(2) + "R" + layout->kind + "ui").str(), offset / layout->size};
    if (isInt<9>(offset))
      return Encoding{(name.take_front(2) + "UR" + layout->kind + "i").str(), offset};
    break;
  case Offset::Thumb:
    if (offset > -256 && offset < 4096)
      return Encoding{(layout->kind + (offset < 0 ? "i8" : "i12")).str(), offset};
    break;
  case Offset::Vfp:
    if (offset % 4 == 0 && std::abs(offset) / 4 < vfpMinus)
      return Encoding{name.str(), offset < 0 ? vfpMinus - offset / 4 : offset / 4};
    break;
  case Offset::TwelveBits:
    if (isInt<12>(offset))
      return Encoding{name.str(), offset};
    break;
  case Offset::Bytes:
  case Offset::Absent:
    break;
  }
  return std::nullopt;
}

} // namespace

std::optional<RegisterOffset> addressOf(const MachineInstr &access) {
  if (const std::optional<Layout> layout = layoutOf(access))
    return RegisterOffset{&access.getOperand(layout->base()),
                          layout->update == Update::After ? 0 : constantOf(access, *layout)};
  RegisterOffset address{};
  bool isScalable = false;
  if (tripleOf(access).isPPC() &&
      instructionsOf(access).getMemOperandWithOffset(access, address.base, address.offset, isScalable,
                                                     access.getMF()->getSubtarget().getRegisterInfo()) &&
      address.base->isReg())
    return address;
  return std::nullopt;
}

std::optional<RegisterOffset> asConstantSum(const MachineOperand &result) {
  const MachineInstr &instruction = *result.getParent();
  if (const std::optional<Layout> layout = layoutOf(instruction)) {
    const unsigned base = layout->base();
    if (layout->update == Update::None || !instruction.getOperand(base).isTied() ||
        instruction.findTiedOperandIdx(base) != result.getOperandNo())
      return std::nullopt;
    return RegisterOffset{&instruction.getOperand(base), constantOf(instruction, *layout)};
  }
  const StringRef name = nameOf(instruction);
  int sign = 0;
  if (tripleOf(instruction).isAArch64())
    sign =
        StringSwitch<int>(name).Cases({"ADDXri", "ADDSXri"}, 1).Cases({"SUBXri", "SUBSXri"}, -1).Default(0);
  else if (tripleOf(instruction).isThumb())
    sign = StringSwitch<int>(name)
               .Cases({"t2ADDri", "t2ADDri12"}, 1)
               .Cases({"t2SUBri", "t2SUBri12"}, -1)
               .Default(0);
  else
    sign = name == "ADDI" || name == "ADDI8";
  if (sign == 0 || result.getOperandNo() != 0 || !instruction.getOperand(1).isReg() ||
      !instruction.getOperand(2).isImm() || instructionsOf(instruction).isPredicated(instruction))
    return std::nullopt;
  const int64_t shift = tripleOf(instruction).isAArch64() ? instruction.getOperand(3).getImm() : 0;
  return RegisterOffset{&instruction.getOperand(1), sign * (instruction.getOperand(2).getImm() << shift)};
}

bool addsRegisters(const MachineInstr &instruction) {
  return is_contained({"ADDXrr", "t2ADDrr", "ADD", "ADD8"}, nameOf(instruction)) &&
         !instructionsOf(instruction).isPredicated(instruction);
}

bool takesOffset(const MachineInstr &access, int64_t offset) {
  return encode(layoutOf(access), nameOf(access), offset).has_value();
}

void setAddress(MachineInstr &access, Register base, int64_t offset) {
  const std::optional<Encoding> encoding = encode(layoutOf(access), nameOf(access), offset);
  check(encoding.has_value(), "an access is given only offsets that it takes");
  if (encoding->name != nameOf(access))
    access.setDesc(opcodeNamed(encoding->name, instructionsOf(access)));
  access.getOperand(1).setReg(base);
  access.getOperand(2).setImm(encoding->immediate);
}

std::optional<std::array<MachineInstr *, 2>> spellOutUpdate(MachineInstr &access) {
  std::optional<Layout> layout = layoutOf(access);
  if (!layout || layout->update == Update::None || layout->kind.empty())
    return std::nullopt;
  const bool isThumb = tripleOf(access).isThumb();
  const int64_t step = constantOf(access, *layout);
  const bool hasOffset = layout->offset != Offset::Absent;
  layout->offset = isThumb ? Offset::Thumb : Offset::Scaled;
  const std::optional<Encoding> plain =
      !hasOffset ? Encoding{layout->kind.str(), 0}
                 : encode(layout, nameOf(access), layout->update == Update::Before ? step : 0);
  const MachineOperand &base = access.getOperand(layout->base());
  if (!plain || !base.getReg().isVirtual() || base.getSubReg())
    return std::nullopt;

  const TargetInstrInfo &instructions = instructionsOf(access);
  const auto add = [&](StringRef name) {
    return BuildMI(*access.getParent(), access, access.getDebugLoc(), opcodeNamed(name, instructions));
  };
  const unsigned stepped = access.findTiedOperandIdx(layout->base());
  MachineOperand data = access.getOperand(1 - stepped);
  if (data.isUse())
    data.setIsKill(false);
  const MachineInstrBuilder transfer = add(plain->name).add(data).addReg(base.getReg()).cloneMemRefs(access);
  if (hasOffset)
    transfer.addImm(plain->immediate);
  const MachineInstrBuilder sum =
      add(formatv("{0}{1}{2}ri", isThumb ? "t2" : "", step < 0 ? "SUB" : "ADD", isThumb ? "" : "X").str())
          .addDef(access.getOperand(stepped).getReg())
          .addReg(base.getReg())
          .addImm(std::abs(step));
  if (isThumb) {
    addThumbAlways(transfer);
    addThumbAlways(sum).addReg(0);
  } else {
    sum.addImm(0);
  }
  constrainOperands(*transfer);
  constrainOperands(*sum);
  return std::array{transfer.getInstr(), sum.getInstr()};
}

} // namespace gyre
