#include "nest/Aliasing.h"

using namespace llvm;

namespace gyre {

Aliasing::Aliasing(AAResults &results) : batch(results) { batch.enableCrossIterationMode(); }

MemoryLocation Aliasing::location(Pointer pointer) {
  const Instruction *origin = pointer.step->origin;
  const Value *address = pointer.step->isLoadOrStore() ? getLoadStorePointerOperand(origin)
                                                       : origin->getOperand(pointer.operand);
  return MemoryLocation::getBeforeOrAfter(address, pointer.step->tags);
}

bool Aliasing::mayAlias(Pointer a, Pointer b) {
  if (a.step->scratch() || b.step->scratch())
    return a.step->scratch() == b.step->scratch();
  const MemoryLocation first = location(a);
  const MemoryLocation second = location(b);
  // Nothing writes to constant memory, and one of the two always writes.
  return isModSet(batch.getModRefInfoMask(first)) && isModSet(batch.getModRefInfoMask(second)) &&
         !batch.isNoAlias(first, second);
}

} // namespace gyre
