#include "pipeline/Addresses.h"

#include "support/Check.h"
#include "target/MachineAddresses.h"

#include "llvm/CodeGen/TargetRegisterInfo.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr unsigned deepestSum = 3;

bool isWhole(const MachineOperand &operand) { return isVirtual(operand) && !operand.getSubReg(); }

const MachineOperand &resultNamed(Register value, const BlockLoop &loop) {
  return *loop.registers().getOneDef(value);
}

std::optional<RegisterOffset> sumIn(const BlockLoop &loop, Register value) {
  const std::optional<RegisterOffset> sum =
      loop.definition(value) ? asConstantSum(resultNamed(value, loop)) : std::nullopt;
  return sum && isWhole(*sum->base) ? sum : std::nullopt;
}

/// Strips the constants that the body adds.
Address split(const BlockLoop &loop, Register value) {
  Address address{loop.beforeCopies(value), 0, std::nullopt};
  while (const std::optional<RegisterOffset> sum = sumIn(loop, address.root)) {
    address.root = loop.beforeCopies(sum->base->getReg());
    address.offset += sum->offset;
  }
  return address;
}

std::optional<int64_t> stepOf(const BlockLoop &loop, Register root, unsigned depth = 0) {
  MachineInstr *definition = loop.definition(root);
  if (!definition)
    return 0;
  if (definition->isPHI()) {
    const Address next = split(loop, loop.carried(*definition).getReg());
    return next.root == root ? std::optional(next.offset) : std::nullopt;
  }
  if (depth == deepestSum || !addsRegisters(*definition))
    return std::nullopt;
  int64_t total = 0;
  for (const MachineOperand &term : {definition->getOperand(1), definition->getOperand(2)}) {
    const std::optional<int64_t> step =
        isWhole(term) ? stepOf(loop, split(loop, term.getReg()).root, depth + 1) : std::nullopt;
    if (!step)
      return std::nullopt;
    total += *step;
  }
  return total;
}

std::optional<SlidingAccess> asSliding(const BlockLoop &loop, MachineInstr &access, int reach) {
  const std::optional<Address> address = addressIn(loop, access);
  MachineInstr *phi = address ? loop.definition(address->root) : nullptr;
  if (!phi || !phi->isPHI() || address->step.value_or(0) == 0)
    return std::nullopt;
  const Register stepped = loop.beforeCopies(loop.carried(*phi).getReg());
  const MachineOperand *base = addressOf(access)->base;
  if (loop.beforeCopies(sumIn(loop, stepped)->base->getReg()) != address->root ||
      !is_contained({address->root, stepped}, loop.beforeCopies(base->getReg())))
    return std::nullopt;

  // Every register that holds the pointer may become the base.
  const MachineRegisterInfo &registers = loop.registers();
  if (!registers.getTargetRegisterInfo()->getCommonSubClass(registers.getRegClass(base->getReg()),
                                                            registers.getRegClass(stepped)))
    return std::nullopt;
  SlidingAccess sliding{
      &access, base, &resultNamed(stepped, loop), *address->step, address->offset - *address->step, -1, 0};
  const auto reaches = [&](int iteration) {
    return std::abs(iteration) <= reach && takesOffset(access, sliding.offset - iteration * sliding.step);
  };
  if (!reaches(-1) || !reaches(0))
    return std::nullopt;
  while (reaches(sliding.earliest - 1))
    --sliding.earliest;
  while (reaches(sliding.latest + 1))
    ++sliding.latest;
  return sliding;
}

} // namespace

std::optional<Address> addressIn(const BlockLoop &loop, const MachineInstr &access) {
  const std::optional<RegisterOffset> form = addressOf(access);
  if (!form || !isWhole(*form->base))
    return std::nullopt;
  Address address = split(loop, form->base->getReg());
  address.offset += form->offset;
  address.step = stepOf(loop, address.root);
  return address;
}

SmallVector<SlidingAccess> slidingAccesses(const BlockLoop &loop, int reach) {
  SmallVector<SlidingAccess> found;
  for (MachineInstr &instruction : *loop.body)
    if (const std::optional<SlidingAccess> sliding = asSliding(loop, instruction, reach))
      found.push_back(*sliding);
  return found;
}

void rebase(const BlockLoop &loop, const SlidingAccess &sliding, bool followsIncrement) {
  MachineRegisterInfo &registers = loop.registers();
  const Register pointer = followsIncrement
                               ? sliding.stepped->getReg()
                               : loop.beforeCopies(asConstantSum(*sliding.stepped)->base->getReg());
  check(registers.constrainRegClass(pointer, registers.getRegClass(sliding.base->getReg())),
        "a pointer can be a base");
  setAddress(*sliding.access, pointer, sliding.offset + (followsIncrement ? 0 : sliding.step));
}

} // namespace gyre
