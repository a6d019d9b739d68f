#include "expand/Reuse.h"

#include "support/Budget.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace gyre {

bool addsNoPoison(const SCEV *expression, Value *value, ScalarEvolution &evolution) {
  auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction)
    return !isa<UndefValue>(value);
  // Stripping flags would make more values reusable, but later passes want those flags.
  SmallVector<Instruction *> flagged;
  return evolution.canReuseInstruction(expression, instruction, flagged) && flagged.empty();
}

Instruction *directIncrement(const PHINode &phi, const Loop &loop) {
  if (!loop.getLoopLatch() || !loop.getLoopPreheader())
    return nullptr;
  auto *increment = dyn_cast<Instruction>(phi.getIncomingValueForBlock(loop.getLoopLatch()));
  if (!increment || !isa<BinaryOperator, GetElementPtrInst>(increment))
    return nullptr;
  const auto varies = [&](const Value *operand) { return !loop.isLoopInvariant(operand); };
  const bool direct =
      is_contained(increment->operands(), &phi) && count_if(increment->operands(), varies) == 1;
  return direct ? increment : nullptr;
}

bool inputsAddNoPoison(PHINode &phi, const Loop &loop, ScalarEvolution &evolution) {
  const Instruction *increment = directIncrement(phi, loop);
  const auto isClean = [&](Value *input) {
    return input == &phi || addsNoPoison(evolution.getSCEV(input), input, evolution);
  };
  return increment && isClean(phi.getIncomingValueForBlock(loop.getLoopPreheader())) &&
         all_of(increment->operands(), isClean);
}

bool isReusablePhi(PHINode &phi, const Loop &loop, ScalarEvolution &evolution) {
  if (programUndefinedIfPoison(&phi))
    return true;
  if (!inputsAddNoPoison(phi, loop, evolution))
    return false;
  const Instruction *increment = directIncrement(phi, loop);
  if (!increment->hasPoisonGeneratingFlags())
    return true;
  // Poison cannot cross a backedge whose own test it would poison.
  const auto *latch = dyn_cast<BranchInst>(loop.getLoopLatch()->getTerminator());
  return latch && latch->isConditional() && impliesPoison(increment, latch->getCondition());
}

Candidates findCandidates(const SCEV *expression, ScalarEvolution &evolution) {
  SmallSetVector<Value *, 16> reached;
  SCEVExprContains(expression, [&](const SCEV *part) {
    if (const auto *leaf = dyn_cast<SCEVUnknown>(part); leaf && !isa<Constant>(leaf->getValue()))
      reached.insert(leaf->getValue());
    if (const auto *recurrence = dyn_cast<SCEVAddRecExpr>(part))
      for (PHINode &phi : recurrence->getLoop()->getHeader()->phis())
        if (evolution.isSCEVable(phi.getType()) && isa<SCEVAddRecExpr>(evolution.getSCEV(&phi)))
          reached.insert(&phi);
    return false;
  });

  Candidates candidates;
  Budget budget(128);
  for (size_t next = 0; next < reached.size(); ++next)
    for (User *user : reached[next]->users()) {
      if (!budget.spend())
        return candidates;
      if (isa<PHINode>(user) || !evolution.isSCEVable(user->getType()))
        continue;
      const SCEV *computed = evolution.getExistingSCEV(user);
      if (computed && !isa<SCEVUnknown>(computed) && reached.insert(user))
        candidates[computed].push_back(cast<Instruction>(user));
    }
  return candidates;
}

} // namespace gyre
