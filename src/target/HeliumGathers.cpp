#include "target/HeliumGathers.h"

#include "target/Features.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gyre {
namespace {

Value *addressesOf(const Instruction &instruction) {
  const auto *call = dyn_cast<IntrinsicInst>(&instruction);
  if (call && call->getIntrinsicID() == Intrinsic::masked_gather)
    return call->getArgOperand(0);
  return call && call->getIntrinsicID() == Intrinsic::masked_scatter ? call->getArgOperand(1) : nullptr;
}

bool sharesItsIncrement(const PHINode &counter) {
  return any_of(counter.incoming_values(), [&](const Value *next) {
    const auto *increment = dyn_cast<BinaryOperator>(next);
    return increment && is_contained(increment->operands(), &counter) && !increment->hasOneUse();
  });
}

} // namespace

bool shieldCountersFromGathers(Function &function) {
  if (!hasFeature(function, "mve"))
    return false;
  SmallSetVector<Value *, 16> feeding;
  for (const Instruction &instruction : instructions(function))
    if (Value *addresses = addressesOf(instruction))
      feeding.insert(addresses);
  bool changed = false;
  for (size_t next = 0; next < feeding.size(); ++next) {
    if (auto *counter = dyn_cast<PHINode>(feeding[next]); counter && sharesItsIncrement(*counter)) {
      BasicBlock *header = counter->getParent();
      IRBuilder<>(header, header->getFirstInsertionPt())
          .CreateIntrinsic(Intrinsic::fake_use, ArrayRef<Type *>{}, {counter});
      changed = true;
    } else if (isa<BinaryOperator>(feeding[next])) {
      feeding.insert_range(cast<User>(feeding[next])->operand_values());
    } else if (auto *address = dyn_cast<GetElementPtrInst>(feeding[next])) {
      feeding.insert_range(address->operand_values());
    }
  }
  return changed;
}

} // namespace gyre
