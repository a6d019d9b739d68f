#include "simplify/Transforms.h"

#include "support/Budget.h"
#include "support/Options.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

using namespace llvm;

namespace gyre {
namespace {

enum class Policy { Never, Cheap, Always };

cl::opt<Policy> policy("gyre-exit-values", cl::cat(optionCategory()), cl::init(Policy::Cheap),
                       cl::desc("When to replace a value that leaves a loop with its closed form"),
                       cl::values(clEnumValN(Policy::Never, "never", "never"),
                                  clEnumValN(Policy::Cheap, "cheap",
                                             "when it is cheap and saves work, or the loop then dies"),
                                  clEnumValN(Policy::Always, "always", "whenever there is one")));

struct ClosedForm {
  PHINode *exit;
  unsigned input;
  const SCEV *value;
};

/// The value that `instruction` has when the loop leaves from `exiting`, if that is an invariant.
const SCEV *closedFormOf(Instruction &instruction, const BasicBlock *exiting, const LoopEdit &edit) {
  ScalarEvolution &evolution = edit.evolution;
  if (!evolution.isSCEVable(instruction.getType()))
    return nullptr;
  const SCEV *value = evolution.getSCEV(&instruction);
  const auto *recurrence = dyn_cast<SCEVAddRecExpr>(value);
  // An exit that is taken is taken at its own count, whatever is known of the others.
  const SCEV *count = evolution.getExitCount(&edit.loop, exiting);
  if (recurrence && recurrence->getLoop() == &edit.loop && !isa<SCEVCouldNotCompute>(count))
    value = recurrence->evaluateAtIteration(count, evolution);
  value =
      isa<SCEVCouldNotCompute>(value) ? value : evolution.getSCEVAtScope(value, edit.loop.getParentLoop());
  return !isa<SCEVCouldNotCompute>(value) && evolution.isLoopInvariant(value, &edit.loop) ? value : nullptr;
}

/// Whether the loop would go on computing `value` for the sake of an effect.
bool feedsAnEffect(const Instruction &value, const Loop &loop) {
  SmallSetVector<const Instruction *, 16> reached;
  reached.insert(&value);
  Budget budget(256);
  for (size_t next = 0; next < reached.size(); ++next) {
    if (reached[next]->mayHaveSideEffects() || !budget.spend())
      return true;
    for (const User *user : reached[next]->users())
      if (loop.contains(cast<Instruction>(user)))
        reached.insert(cast<Instruction>(user));
  }
  return false;
}

/// After the loop where the phi can go altogether, so that the value holds no register meanwhile.
bool replacesWholePhi(const PHINode &exit) {
  return exit.getNumIncomingValues() == 1 && !exit.getParent()->getTerminator()->isEHPad();
}

void replace(const ClosedForm &form, bool loopDies, LoopEdit &edit) {
  PHINode &exit = *form.exit;
  auto &old = *cast<Instruction>(exit.getIncomingValue(form.input));
  Instruction *point = replacesWholePhi(exit) ? &*exit.getParent()->getFirstInsertionPt() : edit.entry();
  const std::optional<Expansion> expansion = edit.expander.plan(form.value, point);
  if (!expansion)
    return;
  const bool pays = policy == Policy::Always || ignoreCost() || loopDies || expansion->isFree() ||
                    (expansion->isCheap(edit.analyses.TTI) && !feedsAnEffect(old, edit.loop));
  if (!pays || !edit.begin("ExitValue", "replaced a value that leaves the loop with its closed form"))
    return;
  Value *closed = edit.expander.emit(*expansion);
  if (replacesWholePhi(exit)) {
    edit.replace(exit, closed);
  } else {
    edit.evolution.forgetValue(&exit);
    exit.setIncomingValueForBlock(exit.getIncomingBlock(form.input), closed);
  }
  edit.release(&old);
}

} // namespace

bool hasNoEffects(const LoopEdit &edit) {
  for (const BasicBlock *block : edit.loop.blocks())
    if (any_of(*block, [](const Instruction &it) { return it.mayHaveSideEffects() && !it.isDroppable(); }))
      return false;
  return all_of(edit.loop.getLoopsInPreorder(), [&](const Loop *loop) {
    return isMustProgress(loop) ||
           !isa<SCEVCouldNotCompute>(edit.evolution.getConstantMaxBackedgeTakenCount(loop));
  });
}

void replaceExitValues(LoopEdit &edit) {
  if (policy == Policy::Never)
    return;
  SmallVector<BasicBlock *> exitBlocks;
  edit.loop.getUniqueExitBlocks(exitBlocks);
  SmallVector<ClosedForm> forms;
  bool allClosed = true;
  for (BasicBlock *block : exitBlocks)
    for (PHINode &exit : block->phis())
      for (unsigned input = 0; input < exit.getNumIncomingValues() && !exit.use_empty(); ++input) {
        BasicBlock *exiting = exit.getIncomingBlock(input);
        // A switch may reach the exit by several edges, which share one value.
        if (edit.loop.isLoopInvariant(exit.getIncomingValue(input)) ||
            exit.getBasicBlockIndex(exiting) != static_cast<int>(input))
          continue;
        if (const SCEV *value = closedFormOf(*cast<Instruction>(exit.getIncomingValue(input)), exiting, edit))
          forms.push_back({.exit = &exit, .input = input, .value = value});
        else
          allClosed = false;
      }
  if (forms.empty())
    return;
  const bool loopDies = allClosed && edit.loop.getExitingBlock() && hasNoEffects(edit);
  for (const ClosedForm &form : forms)
    replace(form, loopDies, edit);
  edit.sweep();
}

} // namespace gyre
