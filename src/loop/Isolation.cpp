#include "loop/Isolation.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gyre {
namespace {

/// Copies that stand between a loop's values and their users outside it.
using Screens = SmallVector<WeakVH, 2>;

void screenResults(BasicBlock &block, const Loop &loop, Screens &screens) {
  const auto isOutside = [&](const Use &use) { return !loop.contains(cast<Instruction>(use.getUser())); };
  for (Instruction &value : make_early_inc_range(block)) {
    if (!value.getType()->isIntOrPtrTy() || value.getType()->isIntegerTy(1) ||
        isa<LoadInst, FreezeInst>(value) || value.isTerminator() || none_of(value.uses(), isOutside))
      continue;
    if (const std::optional<BasicBlock::iterator> point = value.getInsertionPointAfterDef()) {
      auto *screen = new FreezeInst(&value, "", *point);
      value.replaceUsesWithIf(screen, isOutside);
      screens.emplace_back(screen);
    }
  }
}

void remove(const Screens &screens) {
  for (Value *handle : screens)
    if (auto *screen = cast_or_null<Instruction>(handle)) {
      screen->replaceAllUsesWith(screen->getOperand(0));
      screen->eraseFromParent();
    }
}

} // namespace

bool editLoopsInIsolation(Function &function, LoopStandardAnalysisResults &analyses, const char *stage,
                          function_ref<void(LoopEdit &, const LoopRemarks &)> edit) {
  // A loop comes after every loop that its header dominates: those inside it, and those that use its results.
  SmallVector<Loop *, 4> loops = analyses.LI.getLoopsInPreorder();
  analyses.DT.updateDFSNumbers();
  const auto rank = [&](const Loop *loop) { return analyses.DT.getNode(loop->getHeader())->getDFSNumIn(); };
  sort(loops, [&](const Loop *left, const Loop *right) { return rank(left) > rank(right); });

  DenseMap<const Loop *, Screens> screens;
  for (Loop *loop : drop_begin(loops, loops.empty() ? 0 : 1))
    for (BasicBlock *block : loop->blocks())
      if (analyses.LI.getLoopFor(block) == loop)
        screenResults(*block, *loop, screens[loop]);
  analyses.SE.forgetAllLoops();

  OptimizationRemarkEmitter emitter(&function);
  bool changed = false;
  for (Loop *loop : loops) {
    remove(screens[loop]);
    const LoopRemarks remarks(stage, *loop, emitter);
    LoopEdit loopEdit(*loop, analyses, remarks);
    loopEdit.expander.serveCodeGeneration();
    edit(loopEdit, remarks);
    changed |= loopEdit.changed();
  }
  return changed;
}

} // namespace gyre
