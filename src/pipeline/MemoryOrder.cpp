#include "pipeline/MemoryOrder.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineMemOperand.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gyre {
namespace {

/// A scope that is declared in the loop says nothing of two iterations.
bool declaresScopes(const Loop &loop) {
  return any_of(loop.blocks(),
                [](const BasicBlock *block) { return any_of(*block, IsaPred<NoAliasScopeDeclInst>); });
}

} // namespace

MemoryOrder::MemoryOrder(const BlockLoop &loop, const Loop &source, AAResults &aliases, int reach)
    : aliases(aliases), reach(reach) {
  this->aliases.enableCrossIterationMode();
  const bool scopesHold = !declaresScopes(source);
  for (const MachineInstr &instruction : *loop.body) {
    if (!instruction.mayLoadOrStore() || !instruction.hasOneMemOperand())
      continue;
    const MachineMemOperand &operand = *instruction.memoperands().front();
    Access &access = accesses[&instruction];
    access.address = addressIn(loop, instruction);
    if (const LocationSize size = operand.getSize(); size.hasValue() && !size.isScalable())
      access.size = size.getValue().getFixedValue();
    AAMDNodes tags = operand.getAAInfo();
    if (!scopesHold)
      tags.Scope = tags.NoAlias = nullptr;
    if (operand.getValue())
      access.everywhere = MemoryLocation::getBeforeOrAfter(getUnderlyingObject(operand.getValue()), tags);
  }
}

std::optional<int> MemoryOrder::distance(const MachineInstr &first, const MachineInstr &second, int least) {
  if ((!first.mayStore() && !second.mayStore()) || first.isDereferenceableInvariantLoad() ||
      second.isDereferenceableInvariantLoad())
    return std::nullopt;
  const Access earlier = accesses.lookup(&first);
  const Access later = accesses.lookup(&second);
  if (!earlier.address || !later.address || earlier.address->root != later.address->root || !earlier.size ||
      !later.size) {
    const bool apart =
        earlier.everywhere && later.everywhere && aliases.isNoAlias(*earlier.everywhere, *later.everywhere);
    return apart ? std::nullopt : std::optional(least);
  }
  for (int iterations = least; iterations <= reach; ++iterations) {
    if (iterations > 0 && !later.address->step)
      return iterations;
    const int64_t gap =
        later.address->offset + iterations * later.address->step.value_or(0) - earlier.address->offset;
    if (gap > -*later.size && gap < *earlier.size)
      return iterations;
  }
  return std::nullopt;
}

} // namespace gyre
