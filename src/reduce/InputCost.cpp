#include "reduce/InputCost.h"

#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gyre::reduce {
namespace {

/// A GEP as pointer + scale * index + offset.
struct Parts {
  Value *index = nullptr;
  int64_t scale = 0;
  int64_t offset = 0;
};

std::optional<Parts> partsOf(const GetElementPtrInst &address) {
  const DataLayout &layout = address.getDataLayout();
  const unsigned width = layout.getIndexTypeSizeInBits(address.getType());
  SmallMapVector<Value *, APInt, 4> indices;
  APInt offset(width, 0);
  if (!address.collectOffset(layout, width, indices, offset) || indices.size() > 1)
    return std::nullopt;
  if (indices.empty())
    return Parts{.offset = offset.getSExtValue()};
  return Parts{indices.front().first, indices.front().second.getSExtValue(), offset.getSExtValue()};
}

class InputCost {
public:
  InputCost(const LoopEdit &edit, const Addressing &target, const LoopUses &uses,
            const RegisterBudget &registers)
      : edit(edit), target(target), uses(uses), registers(registers) {}

  double run() {
    for (const Family &family : uses.families)
      for (const Site &site : family.sites) {
        Value *operand = site.user->getOperand(site.operand);
        needed.insert(site.access ? foldInto(site, operand) : operand);
        if (site.isLast && isa<PHINode>(operand))
          cost += copyCost;
        if (family.test)
          addTest(site, *family.test);
      }
    unsigned invariants = 0;
    unsigned counters = 0;
    for (size_t visited = 0; visited < needed.size();) {
      Value *value = needed[visited++];
      const unsigned size = target.registersFor(value->getType());
      auto *instruction = dyn_cast<Instruction>(value);
      if (!instruction || !uses.arithmetic.contains(instruction)) {
        invariants += isa<ConstantInt>(value) || registers.held.contains(value) ? 0 : size;
      } else if (isa<PHINode>(instruction) && instruction->getParent() == edit.loop.getHeader()) {
        counters += size;
        cost += uses.entryWeight;
        needed.insert(cast<PHINode>(instruction)->getIncomingValueForBlock(edit.loop.getLoopLatch()));
      } else {
        cost += costOf(*instruction) * size * uses.weightOf(instruction->getParent(), edit);
        needed.insert_range(instruction->operand_values());
      }
    }
    return cost + registers.costOf(invariants, counters);
  }

private:
  /// Takes as many GEPs into the access as it has a mode for, and returns the pointer that is left.
  Value *foldInto(const Site &site, Value *pointer) {
    AddressMode mode;
    double penalty = 0;
    for (auto *address = dyn_cast<GetElementPtrInst>(pointer); address && uses.arithmetic.contains(address);
         address = dyn_cast<GetElementPtrInst>(pointer)) {
      const std::optional<Parts> parts = partsOf(*address);
      if (!parts || (parts->index && mode.scale != 0) || !isInt<32>(parts->offset))
        break;
      mode = {.scale = mode.scale + parts->scale, .offset = mode.offset + parts->offset};
      const std::optional<double> modeCost = target.modeCost(*site.access, mode);
      if (!modeCost)
        break;
      penalty = *modeCost;
      if (parts->index)
        needed.insert(parts->index);
      pointer = address->getPointerOperand();
    }
    cost += penalty * site.weight;
    return pointer;
  }

  void addTest(const Site &site, const Equality &test) {
    const bool testsOld = isa<PHINode>(site.user->getOperand(site.operand));
    cost += target.compareCost(test.bound.isZero(), !testsOld) * site.weight;

    needed.insert(site.user->getOperand(1 - site.operand));
  }

  [[nodiscard]] double costOf(const Instruction &instruction) const {
    if (isa<TruncInst, PHINode>(instruction))
      return 0;
    if (const auto *address = dyn_cast<GetElementPtrInst>(&instruction)) {
      const std::optional<Parts> parts = partsOf(*address);
      if (!parts)
        return address->getNumOperands();
      if (!parts->index)
        return target.addCost(parts->offset);
      return 1 + (target.addsScaled(parts->scale) ? 0 : target.multiplyCost(parts->scale));
    }
    if (const APInt *amount = nullptr;
        match(&instruction, m_Shl(m_Value(), m_APInt(amount))) && amount->ult(63))
      return target.multiplyCost(int64_t{1} << amount->getZExtValue());
    return instruction.getOpcode() == Instruction::Mul || instruction.isIntDivRem()
               ? target.multiplyCost(std::nullopt)
               : 1;
  }

  const LoopEdit &edit;
  const Addressing &target;
  const LoopUses &uses;
  const RegisterBudget &registers;
  SmallSetVector<Value *, 16> needed;
  double cost = 0;
};

} // namespace

double inputCost(const LoopEdit &edit, const Addressing &target, const LoopUses &uses,
                 const RegisterBudget &registers) {
  return InputCost(edit, target, uses, registers).run();
}

} // namespace gyre::reduce
