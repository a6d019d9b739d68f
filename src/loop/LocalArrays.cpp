#include "loop/LocalArrays.h"

#include "support/Budget.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gyre {

/// A larger array would not fit in registers, even vector ones.
constexpr uint64_t smallArrayBytes = 512;

bool becomesConstant(const SCEV *offset, ScalarEvolution &evolution) {
  return !SCEVExprContains(offset, [&](const SCEV *part) {
    const auto *recurrence = dyn_cast<SCEVAddRecExpr>(part);
    return isa<SCEVUnknown>(part) ||
           (recurrence &&
            evolution.getSmallConstantMaxTripCount(recurrence->getLoop()) - 1 >= smallArrayBytes);
  });
}

bool canBecomeRegisters(AllocaInst &array, ScalarEvolution &evolution) {
  const std::optional<TypeSize> bytes = array.getAllocationSize(array.getDataLayout());
  if (!bytes || bytes->getKnownMinValue() > smallArrayBytes)
    return false;
  SmallSetVector<Value *, 16> addresses;
  addresses.insert(&array);
  Budget budget(512);
  for (size_t next = 0; next < addresses.size(); ++next) {
    Value *address = addresses[next];
    const SCEV *place = evolution.getSCEV(address);
    if (evolution.getPointerBase(place) != evolution.getSCEV(&array) ||
        !becomesConstant(evolution.removePointerBase(place), evolution))
      return false;
    for (User *user : address->users()) {
      if (!budget.spend())
        return false;
      if (isa<GetElementPtrInst, PHINode>(user))
        addresses.insert(user);
      else if (getLoadStorePointerOperand(user) != address &&
               !isa<LifetimeIntrinsic, MemIntrinsic, ICmpInst>(user))
        return false;
    }
  }
  return true;
}

} // namespace gyre
