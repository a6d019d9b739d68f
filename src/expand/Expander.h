// Turns ScalarEvolution's expressions into instructions, in two steps: `plan` decides safety and cost
// without touching the function, and `emit` decides nothing.
#pragma once

#include "expand/Expansion.h"
#include "expand/Reuse.h"

#include "llvm/IR/ValueHandle.h"

#include <optional>

namespace gyre {

/// How to compute a recurrence that no phi of its loop provides.
enum class RecurrenceForm {
  /// With a phi of its own.
  Literal,
  /// As start + step * counter, from the loop's counter 0, 1, 2, … A recurrence of higher order keeps a phi
  /// and takes its step from that counter.
  Canonical,
};

class Expander {
public:
  Expander(llvm::ScalarEvolution &evolution, llvm::DominatorTree &dominators, llvm::LoopInfo &loops)
      : evolution(evolution), dominators(dominators), loops(loops) {}

  /// A way to compute `expression` before `point`. There is none if an operand is not available there, a
  /// new phi's loop has no preheader or no single latch, or the expression is very large.
  /// With an integer `type`, the result is truncated or zero-extended to it.
  [[nodiscard]] std::optional<Expansion> plan(const llvm::SCEV *expression, llvm::Instruction *point,
                                              RecurrenceForm form = RecurrenceForm::Literal,
                                              llvm::Type *type = nullptr) const;

  /// Adds the instructions, keeping LCSSA form. Later plans reuse them.
  llvm::Value *emit(const Expansion &expansion);

  /// Lets later plans use a value that the search for existing ones might not reach.
  void offer(llvm::Value *value);
  /// Once no optimiser follows, reusing a value is worth more than its flags, and LCSSA form is not kept.
  void serveCodeGeneration() { isLate = true; }

  /// What `emit` has added so far. The expander holds only weak handles, so anything may be deleted at any
  /// time; a deleted instruction is null here.
  [[nodiscard]] llvm::ArrayRef<llvm::WeakVH> created() const { return instructions; }

private:
  class Planner;

  llvm::Value *emitOperation(const Expansion::Operation &operation, llvm::ArrayRef<llvm::Value *> operands);
  llvm::Value *closeLoops(llvm::Value *value, llvm::Instruction *point);

  llvm::ScalarEvolution &evolution;
  llvm::DominatorTree &dominators;
  llvm::LoopInfo &loops;
  llvm::SmallVector<llvm::WeakVH> instructions;
  llvm::DenseMap<const llvm::SCEV *, llvm::WeakVH> earlierResults;
  bool isLate = false;
};

/// The point furthest out of the loops around `point` at which all `operands` are still available.
llvm::Instruction *hoistedPoint(llvm::Instruction *point, llvm::ArrayRef<llvm::Value *> operands,
                                const llvm::LoopInfo &loops);

} // namespace gyre
