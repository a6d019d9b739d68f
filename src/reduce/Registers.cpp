#include "reduce/Registers.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gyre::reduce {
namespace {

bool makesCall(const Instruction &instruction, const TargetTransformInfo &info) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  if (!call || call->isInlineAsm())
    return false;
  if (const auto *transfer = dyn_cast<MemIntrinsic>(call))
    return !isa<Constant>(transfer->getLength());
  return !call->getCalledFunction() || info.isLoweredToCall(call->getCalledFunction());
}

/// The last position at which `value` is needed, taking the blocks as one straight line.
unsigned lastUse(const Instruction &value, const LoopUses &uses, const LoopInfo &loops) {
  unsigned last = uses.positionOf(&value);
  for (const Use &use : value.uses()) {
    const auto *user = cast<Instruction>(use.getUser());
    if (const auto *phi = dyn_cast<PHINode>(user))
      user = phi->getIncomingBlock(use)->getTerminator();
    // An inner loop needs its invariants to its end.
    for (const Loop *inner = loops.getLoopFor(user->getParent());
         inner && !inner->contains(&value) && inner->getLoopLatch(); inner = inner->getParentLoop())
      user = inner->getLoopLatch()->getTerminator();
    last = std::max(last, uses.positionOf(user));
  }
  return last;
}

/// Address arithmetic mostly ends up inside the access. A load with one user, perhaps through an extension,
/// moves next to that user when registers are short.
bool isFleeting(const Instruction &value) {
  const auto isLoneLoad = [](const Value *load) { return isa<LoadInst>(load) && load->hasOneUse(); };
  return isa<GetElementPtrInst>(value) ||
         (value.hasOneUse() && value.user_back()->getParent() == value.getParent() &&
          isLoneLoad(isa<CastInst>(value) ? value.getOperand(0) : &value));
}

/// The most registers that the loop's other values take at once.
int peakOfOthers(const LoopEdit &edit, const Addressing &target, const LoopUses &uses) {
  SmallVector<int> change(uses.positions.size() + 1);
  for (BasicBlock *block : edit.loop.blocks())
    for (Instruction &value : *block) {
      const int size = static_cast<int>(target.registersFor(value.getType()));
      if (size == 0 || isFleeting(value) || uses.arithmetic.contains(&value))
        continue;
      change[uses.positionOf(&value)] += size;
      change[lastUse(value, uses, edit.analyses.LI)] -= size;
    }
  int live = 0;
  int peak = 0;
  for (const int step : change)
    peak = std::max(peak, live += step);
  return peak;
}

} // namespace

double RegisterBudget::costOf(unsigned invariants, unsigned counters) const {
  const int room = std::max(free, 0);
  const int wanted = static_cast<int>(invariants + counters);
  const int spilled = std::max(wanted - room, 0);
  // The allocator evicts invariants first, the loop's other ones included.
  const int evictable =
      static_cast<int>(invariants) + std::max(static_cast<int>(held.size()) + std::min(free, 0), 0);
  return occupation * wanted + reload * std::min(spilled, evictable) +
         reloadAndStore * std::max(spilled - evictable, 0);
}

RegisterBudget findRegisterBudget(const LoopEdit &edit, const Addressing &target, const LoopUses &uses) {
  SmallPtrSet<const Value *, 4> rewritten{uses.absorbed};
  for (const Family &family : uses.families)
    if (family.test)
      rewritten.insert(family.sites[0].user);

  RegisterBudget budget;
  bool calls = false;
  int taken = peakOfOthers(edit, target, uses);
  for (BasicBlock *block : edit.loop.blocks())
    for (Instruction &instruction : *block) {
      calls = calls || makesCall(instruction, target.info);
      if (uses.arithmetic.contains(&instruction) || rewritten.contains(&instruction) ||
          (isa<PHINode>(instruction) && block == edit.loop.getHeader()))
        continue;
      for (Value *operand : instruction.operand_values())
        if (const unsigned size = target.registersFor(operand->getType());
            size > 0 && isa<Argument, Instruction>(operand) && !isa<AllocaInst>(operand) &&
            edit.loop.isLoopInvariant(operand) && budget.held.insert(operand))
          taken += static_cast<int>(size);
    }
  // One register is kept for the addresses and sums that the chosen counters will need on the way.
  budget.free = static_cast<int>(target.registers(calls)) - taken - (calls ? 0 : 1);
  return budget;
}

} // namespace gyre::reduce
