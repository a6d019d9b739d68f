// What addresses, counters and comparisons cost, in units of one simple instruction.
#pragma once

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Function.h"

#include <optional>

namespace gyre {

/// An instruction's access through one of its operands.
struct MemoryOperand {
  llvm::Instruction *instruction;
  llvm::Type *type;
  unsigned space;
  /// Whether the access will be one that takes a register alone.
  bool isBare;
};

/// symbol + base register + scale * index register + offset
struct AddressMode {
  llvm::GlobalValue *symbol = nullptr;
  bool hasBase = true;
  int64_t scale = 0;
  int64_t offset = 0;
};

struct IntegerUnit;

class Addressing {
public:
  Addressing(const llvm::Function &function, const llvm::TargetTransformInfo &info);

  [[nodiscard]] std::optional<MemoryOperand> asMemoryOperand(const llvm::Use &operand) const;
  /// What the mode adds to the cost of the access; nothing if the access lacks it.
  [[nodiscard]] std::optional<double> modeCost(const MemoryOperand &access, const AddressMode &mode) const;
  /// Whether an access at `pointer + offset` can also advance the pointer by `step`.
  [[nodiscard]] bool writesBack(const MemoryOperand &access, int64_t offset, int64_t step) const;

  [[nodiscard]] double addCost(int64_t constant) const;
  /// Multiplying by a constant, or by a register if there is none.
  [[nodiscard]] double multiplyCost(std::optional<int64_t> constant) const;
  /// Whether `a + scale * b` is one instruction.
  [[nodiscard]] bool addsScaled(int64_t scale) const;
  /// What a comparison adds to its branch. A test of a sum for zero can use the addition's flags.
  [[nodiscard]] double compareCost(bool withZero, bool ofSum) const;
  [[nodiscard]] bool comparesWith(int64_t constant) const;

  /// The integer registers that the allocator may use, or those of them that outlive a call.
  [[nodiscard]] unsigned registers(bool acrossCalls) const;
  /// How many of them a value takes.
  [[nodiscard]] unsigned registersFor(const llvm::Type *type) const;
  /// Whether a hardware loop that starts at zero runs until its counter has wrapped back to zero.
  [[nodiscard]] bool hardwareCounterWraps() const;

  const llvm::TargetTransformInfo &info;

private:
  const IntegerUnit &unit;
  unsigned wordBits;
  unsigned vectorBits;
};

} // namespace gyre
