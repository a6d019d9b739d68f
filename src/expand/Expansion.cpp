#include "expand/Expansion.h"

#include "support/Check.h"
#include "support/Options.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Constants.h"

using namespace llvm;

namespace gyre {
namespace {

cl::opt<unsigned>
    expansionBudget("gyre-expansion-budget", cl::cat(optionCategory()), cl::init(4), cl::value_desc("N"),
                    cl::desc("A count or closed form is cheap if it costs N simple instructions"));

InstructionCost costOf(const Expansion::Operation &operation, const Expansion &whole,
                       const TargetTransformInfo &target) {
  using Kind = Expansion::Operation::Kind;
  constexpr auto measure = TargetTransformInfo::TCK_RecipThroughput;
  const auto operand = [&](unsigned index) -> auto & { return whole.operations[operation.operands[index]]; };
  switch (operation.kind) {
  case Kind::Existing:
  case Kind::Freeze:
    return 0;
  case Kind::Cast:
    return target.getCastInstrCost(operation.opcode, operation.type, operand(0).type,
                                   TargetTransformInfo::CastContextHint::None, measure);
  case Kind::Binary: {
    // Targets price a scalar division by its throughput, which hides how long one division takes.
    const Value *right = operand(1).existing;
    const InstructionCost price = target.getArithmeticInstrCost(
        operation.opcode, operation.type, measure, {},
        right ? TargetTransformInfo::getOperandInfo(right) : TargetTransformInfo::OperandValueInfo());
    if (operation.opcode == Instruction::UDiv)
      return std::max(price, InstructionCost(TargetTransformInfo::TCC_Expensive));
    return price;
  }
  case Kind::Offset:
  case Kind::VScale:
    return 1;
  case Kind::Extreme:    // a comparison and a selection
  case Kind::Recurrence: // an addition and a register
    return 2;
  }
  broken("every operation has a cost");
}

} // namespace

InstructionCost Expansion::cost(const TargetTransformInfo &target) const {
  InstructionCost total = 0;
  for (const Operation &operation : operations)
    total += costOf(operation, *this, target);
  return total;
}

bool Expansion::isCheap(const TargetTransformInfo &target, unsigned allowance) const {
  return cost(target) <= int64_t{expansionBudget} * allowance;
}

} // namespace gyre
