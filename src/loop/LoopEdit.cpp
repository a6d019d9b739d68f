#include "loop/LoopEdit.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace gyre {

LoopStandardAnalysisResults loopAnalysesOf(Function &function, FunctionAnalysisManager &manager) {
  return {.AA = manager.getResult<AAManager>(function),
          .AC = manager.getResult<AssumptionAnalysis>(function),
          .DT = manager.getResult<DominatorTreeAnalysis>(function),
          .LI = manager.getResult<LoopAnalysis>(function),
          .SE = manager.getResult<ScalarEvolutionAnalysis>(function),
          .TLI = manager.getResult<TargetLibraryAnalysis>(function),
          .TTI = manager.getResult<TargetIRAnalysis>(function),
          .MSSA = nullptr};
}

const SCEVAddRecExpr *asInduction(const SCEV *expression, const Loop &loop) {
  const auto *recurrence = dyn_cast<SCEVAddRecExpr>(expression);
  return recurrence && recurrence->getLoop() == &loop && recurrence->isAffine() ? recurrence : nullptr;
}

bool LoopEdit::begin(StringRef name, const Twine &text) {
  if (!remarks.admit(text))
    return false;
  if (reported.insert(name).second)
    remarks.done(name, text);
  return true;
}

void LoopEdit::replace(Instruction &old, Value *replacement) {
  evolution.forgetValue(&old);
  old.replaceAllUsesWith(replacement);
  release(&old);
}

void LoopEdit::release(Value *value) {
  if (isa<Instruction>(value))
    released.emplace_back(value);
}

void LoopEdit::sweep() {
  if (released.empty())
    return;
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(released, &analyses.TLI);
  released.clear();
  DeleteDeadPHIs(loop.getHeader(), &analyses.TLI);
}

std::optional<Expansion> LoopEdit::planCheaply(const SCEV *invariant, unsigned allowance) const {
  std::optional<Expansion> expansion = expander.plan(invariant, entry());
  if (expansion && !expansion->isCheap(analyses.TTI, allowance))
    return std::nullopt;
  return expansion;
}

bool LoopEdit::replaceWithInvariant(ICmpInst &compare,
                                    const ScalarEvolution::LoopInvariantPredicate &invariant, bool negate) {
  const std::optional<Expansion> left = planCheaply(invariant.LHS);
  const std::optional<Expansion> right = planCheaply(invariant.RHS);
  if (!left || !right ||
      !begin("InvariantTest", "moved a test out of the loop: the first iteration decides it"))
    return false;
  const ICmpInst::Predicate predicate = invariant.Pred;
  Value *first = expander.emit(*left);
  Value *second = expander.emit(*right);
  replace(compare,
          IRBuilder<>(entry()).CreateICmp(negate ? ICmpInst::getInversePredicate(predicate) : predicate,
                                          first, second, compare.getName()));
  return true;
}

const SCEVAddRecExpr *LoopEdit::inductionOf(Value *value) const {
  return evolution.isSCEVable(value->getType()) ? asInduction(evolution.getSCEV(value), loop) : nullptr;
}

Value *LoopEdit::extend(Value *value, Type *type, bool isSigned, Instruction *user) const {
  return IRBuilder<>(hoistedPoint(user, value, analyses.LI)).CreateIntCast(value, type, isSigned);
}

} // namespace gyre
