#pragma once

#include "expand/Expander.h"
#include "support/Remarks.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Analysis/LoopAnalysisManager.h"

namespace gyre {

/// What the transforms of one stage share while they rewrite instructions in one loop, which is in simplified
/// and LCSSA form. Replaced instructions stay in place until `sweep`, so pointers to them remain valid.
class LoopEdit {
public:
  LoopEdit(llvm::Loop &loop, llvm::LoopStandardAnalysisResults &analyses, const LoopRemarks &remarks)
      : loop(loop), analyses(analyses), evolution(analyses.SE),
        expander(analyses.SE, analyses.DT, analyses.LI), remarks(remarks) {}

  /// Numbers a transform, which must then fire, and reports the first of each `name`. False if it is held
  /// back.
  [[nodiscard]] bool begin(llvm::StringRef name, const llvm::Twine &text);

  void replace(llvm::Instruction &old, llvm::Value *replacement);
  /// Deletes `value` at the next sweep, if it is then an unused instruction.
  void release(llvm::Value *value);
  /// Deletes what has fallen out of use, cycles through the header's phis included.
  void sweep();

  /// The end of the preheader.
  [[nodiscard]] llvm::Instruction *entry() const { return loop.getLoopPreheader()->getTerminator(); }
  /// A way to compute an invariant at the entry within `allowance` times the expansion budget.
  [[nodiscard]] std::optional<Expansion> planCheaply(const llvm::SCEV *invariant,
                                                     unsigned allowance = 1) const;
  /// Replaces a comparison with an invariant one, if that is cheap and not held back.
  bool replaceWithInvariant(llvm::ICmpInst &compare,
                            const llvm::ScalarEvolution::LoopInvariantPredicate &invariant,
                            bool negate = false);
  /// The value's expression, if it is an affine recurrence of this loop.
  [[nodiscard]] const llvm::SCEVAddRecExpr *inductionOf(llvm::Value *value) const;
  /// Extends a value that is available at `user`, as far out of loops as it can.
  llvm::Value *extend(llvm::Value *value, llvm::Type *type, bool isSigned, llvm::Instruction *user) const;

  [[nodiscard]] bool changed() const { return !reported.empty(); }

  llvm::Loop &loop;
  llvm::LoopStandardAnalysisResults &analyses;
  llvm::ScalarEvolution &evolution;
  Expander expander;

private:
  const LoopRemarks &remarks;
  llvm::SmallVector<llvm::WeakTrackingVH> released;
  llvm::SmallDenseSet<llvm::StringRef, 8> reported;
};

/// The analyses of a loop pass, without MemorySSA, for a pass on a whole function.
llvm::LoopStandardAnalysisResults loopAnalysesOf(llvm::Function &function,
                                                 llvm::FunctionAnalysisManager &manager);

/// `expression`, if it is an affine recurrence of `loop`.
const llvm::SCEVAddRecExpr *asInduction(const llvm::SCEV *expression, const llvm::Loop &loop);

} // namespace gyre
