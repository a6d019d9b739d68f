#pragma once

#include "llvm/Analysis/LoopAnalysisManager.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Support/InstructionCost.h"

namespace llvm {
class SCEV;
} // namespace llvm

namespace gyre {

/// The instructions that would compute an expression. It is detached from the function: planning, costing
/// and discarding one change nothing. It goes stale once the function changes in any other way than by
/// gaining instructions.
///
/// No operation can trap or carries a poison-generating flag, so each may run earlier than the source did.
struct Expansion {
  /// A position in `operations`.
  using Index = unsigned;

  struct Operation {
    enum class Kind {
      /// `existing`, which costs nothing.
      Existing,
      /// The cast or binary instruction `opcode`.
      Cast,
      Binary,
      /// A pointer plus a number of bytes.
      Offset,
      /// The minimum or maximum that the intrinsic `opcode` names, of integers or pointers.
      Extreme,
      Freeze,
      VScale,
      /// A phi of `loop` that starts at the first operand and advances by the second.
      Recurrence,
    };

    Kind kind;
    llvm::Type *type;
    /// The operation goes before this instruction, or further out of loops if its operands allow.
    llvm::Instruction *latest = nullptr;
    unsigned opcode = 0;
    llvm::SmallVector<Index, 2> operands = {}; // NOLINT(readability-redundant-member-init): optional field
    llvm::Value *existing = nullptr;
    const llvm::Loop *loop = nullptr;
    /// The expression whose value this is, if it is a whole one.
    const llvm::SCEV *computes = nullptr;
  };

  /// Operands come before their users.
  llvm::SmallVector<Operation, 8> operations;
  Index result = 0;
  /// Existing instructions that must lose their poison-generating flags.
  llvm::SmallVector<llvm::Instruction *, 0> stripped;
  /// The result is usable before this instruction.
  llvm::Instruction *point = nullptr;

  /// In units of one simple instruction.
  [[nodiscard]] llvm::InstructionCost cost(const llvm::TargetTransformInfo &target) const;
  /// Whether the cost is within `-gyre-expansion-budget`, times `allowance`.
  [[nodiscard]] bool isCheap(const llvm::TargetTransformInfo &target, unsigned allowance = 1) const;
  /// Whether the value exists already.
  [[nodiscard]] bool isFree() const { return operations[result].kind == Operation::Kind::Existing; }
};

} // namespace gyre
