#include "target/Addressing.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gyre {

/// What TargetTransformInfo does not tell about an architecture's integer instructions.
struct IntegerUnit {
  unsigned registers = 24;
  unsigned savedRegisters = 10;
  /// The largest shift that an addition can apply to an operand.
  unsigned addShift = 0;
  /// Whether a shift or a subtraction needs a copy to keep its operand.
  bool overwritesOperand = false;
  double compare = 1;
  /// Whether a branch compares two registers itself, and so takes no immediate.
  bool branchCompares = false;
  /// The largest step by which an access can advance its pointer.
  int64_t writeBackReach = 255;
  /// Whether an access to one lane of a vector has no addressing modes.
  bool lanesAreBare = false;
  /// Whether a scalar floating-point access can step to the next element.
  bool floatsStep = false;
  bool counterWraps = false;
};

namespace {

// A comparison fuses with its branch on x86, and then costs only its bytes.
constexpr IntegerUnit x86Wide{
    .registers = 15, .savedRegisters = 6, .addShift = 3, .overwritesOperand = true, .compare = 0.12};
constexpr IntegerUnit x86Narrow{
    .registers = 7, .savedRegisters = 4, .addShift = 3, .overwritesOperand = true, .compare = 0.12};
constexpr IntegerUnit aarch64{.registers = 28, .savedRegisters = 10, .addShift = 63, .lanesAreBare = true};
constexpr IntegerUnit arm{.registers = 14, .savedRegisters = 8, .addShift = 31, .floatsStep = true};
constexpr IntegerUnit riscv{.registers = 27, .savedRegisters = 12, .compare = 0, .branchCompares = true};
constexpr IntegerUnit power{
    .registers = 28, .savedRegisters = 17, .writeBackReach = 32767, .counterWraps = true};
constexpr IntegerUnit untuned;

const IntegerUnit &unitFor(const Triple &triple) {
  if (triple.isX86())
    return triple.isArch64Bit() ? x86Wide : x86Narrow;
  if (triple.isAArch64())
    return aarch64;
  if (triple.isARM() || triple.isThumb())
    return arm;
  if (triple.isRISCV())
    return riscv;
  return triple.isPPC() ? power : untuned;
}

Type *typeAccessedBy(IntrinsicInst &call, const Use &operand, const TargetTransformInfo &info) {
  Type *byte = Type::getInt8Ty(call.getContext());
  switch (call.getIntrinsicID()) {
  case Intrinsic::masked_load:
  case Intrinsic::vp_load:
    return call.getType();
  case Intrinsic::masked_store:
  case Intrinsic::vp_store:
    return call.getArgOperand(0)->getType();
  case Intrinsic::prefetch:
    return byte;
  default:
    MemIntrinsicInfo described;
    if (!info.getTgtMemIntrinsic(&call, described) || described.PtrVal != operand.get())
      return nullptr;
    // An unsized type asks for the modes that every access has.
    return Type::getVoidTy(call.getContext());
  }
}

Type *typeAccessedThrough(const Use &operand, const TargetTransformInfo &info) {
  User *user = operand.getUser();
  if (isa<LoadInst>(user) ||
      (isa<StoreInst>(user) && operand.getOperandNo() == StoreInst::getPointerOperandIndex()))
    return getLoadStoreType(user);
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(user) && operand.getOperandNo() == 0)
    return user->getOperand(1)->getType();
  auto *call = dyn_cast<IntrinsicInst>(user);
  return call ? typeAccessedBy(*call, operand, info) : nullptr;
}

bool accessesLane(const User &access) {
  if (const auto *store = dyn_cast<StoreInst>(&access))
    return isa<ExtractElementInst>(store->getValueOperand());
  return isa<LoadInst>(access) && access.hasOneUse() && !access.getType()->isVectorTy() &&
         isa<InsertElementInst>(access.user_back());
}

} // namespace

Addressing::Addressing(const Function &function, const TargetTransformInfo &info)
    : info(info), unit(unitFor(function.getParent()->getTargetTriple())),
      wordBits(std::max(function.getDataLayout().getLargestLegalIntTypeSizeInBits(),
                        function.getDataLayout().getIndexSizeInBits(0))),
      vectorBits(info.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector).getFixedValue()) {}

std::optional<MemoryOperand> Addressing::asMemoryOperand(const Use &operand) const {
  Type *type = operand->getType()->isPointerTy() ? typeAccessedThrough(operand, info) : nullptr;
  if (!type)
    return std::nullopt;
  return MemoryOperand{cast<Instruction>(operand.getUser()), type,
                       operand->getType()->getPointerAddressSpace(),
                       unit.lanesAreBare && accessesLane(*operand.getUser())};
}

std::optional<double> Addressing::modeCost(const MemoryOperand &access, const AddressMode &mode) const {
  if (!mode.symbol && mode.scale == 0 && mode.offset == 0)
    return 0;
  // Back ends negate and add to offsets without regard for overflow.
  if (access.isBare || !isInt<32>(mode.offset) || !isInt<16>(mode.scale))
    return std::nullopt;
  const auto isLegal = [&](int64_t offset) {
    return info.isLegalAddressingMode(access.type, mode.symbol, offset, mode.hasBase, mode.scale,
                                      access.space, access.instruction);
  };
  // A vector wider than a register is accessed in pieces, each at an offset of its own.
  const uint64_t bits =
      isa<FixedVectorType>(access.type) ? access.type->getPrimitiveSizeInBits().getFixedValue() : 0;
  const bool isSplit = vectorBits > 0 && bits > vectorBits;
  if (!isLegal(mode.offset) || (isSplit && mode.scale != 0 && !isLegal(mode.offset + bits / 8)))
    return std::nullopt;
  if (mode.scale == 0)
    return 0;
  constexpr double indexPenalty = 0.06;
  const InstructionCost penalty = info.getScalingFactorCost(
      access.type, mode.symbol, StackOffset::getFixed(mode.offset), mode.hasBase, mode.scale, access.space);
  return penalty.isValid() && penalty > 0 ? indexPenalty : 0;
}

bool Addressing::writesBack(const MemoryOperand &access, int64_t offset, int64_t step) const {
  if ((offset != 0 && offset != step) || step > unit.writeBackReach || step < -unit.writeBackReach ||
      !access.type->isSized() || access.instruction->isAtomic())
    return false;
  if (access.isBare || (unit.floatsStep && access.type->isFloatingPointTy()))
    return offset == 0 && step * 8 == access.type->getScalarSizeInBits();
  const auto mode = offset == 0 ? TargetTransformInfo::MIM_PostInc : TargetTransformInfo::MIM_PreInc;
  return access.instruction->getType()->isVoidTy() ? info.isIndexedStoreLegal(mode, access.type)
                                                   : info.isIndexedLoadLegal(mode, access.type);
}

double Addressing::addCost(int64_t constant) const {
  // A larger constant waits in a register.
  return isInt<32>(constant) && info.isLegalAddImmediate(constant) ? 1 : 1.25;
}

double Addressing::multiplyCost(std::optional<int64_t> constant) const {
  if (constant == 1)
    return 0;
  if (!constant || (*constant != -1 && !isPowerOf2_64(*constant)))
    return 2;
  return unit.overwritesOperand && !addsScaled(*constant) ? 1.8 : 1;
}

bool Addressing::addsScaled(int64_t scale) const {
  const uint64_t size = scale < 0 && !unit.overwritesOperand ? -static_cast<uint64_t>(scale) : scale;
  return isPowerOf2_64(size) && Log2_64(size) <= unit.addShift;
}

double Addressing::compareCost(bool withZero, bool ofSum) const {
  if (!withZero)
    return unit.compare;
  return ofSum ? 0 : unit.compare / 2;
}

bool Addressing::comparesWith(int64_t constant) const {
  return constant == 0 ||
         (!unit.branchCompares && isInt<32>(constant) && info.isLegalICmpImmediate(constant));
}

unsigned Addressing::registers(bool acrossCalls) const {
  // Some targets leave the link register out.
  const unsigned reported = 1 + info.getNumberOfRegisters(info.getRegisterClassForType(/*Vector=*/false));
  return std::min(reported, acrossCalls ? unit.savedRegisters : unit.registers);
}

unsigned Addressing::registersFor(const Type *type) const {
  if (!type->isIntegerTy())
    return type->isPointerTy() ? 1 : 0;
  return type->isIntegerTy(1) ? 0 : divideCeil(type->getIntegerBitWidth(), wordBits);
}

bool Addressing::hardwareCounterWraps() const { return unit.counterWraps; }

} // namespace gyre
