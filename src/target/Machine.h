#pragma once

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Function.h"

namespace gyre {

/// What a core can do in one cycle, and the costs in cycles that TargetTransformInfo lacks or gets wrong.
struct Core {
  double issueWidth;
  double vectorPorts;
  double loadPorts;
  double storePorts;
  /// The share of a port that a scalar load or store takes.
  double scalarAccess;
  /// From the second-level cache, where the arrays of a loop that matters usually are.
  double bytesPerCycle;
  /// An access that lands on another cache line in each iteration.
  double farAccess;
  /// The average loss at a branch that depends on data.
  double branchLoss;
  /// A load that straddles recent stores.
  double forwardingStall;
  double integerDivide;
  /// One register's masked store, where the instruction exists.
  double maskedStore;
  double floatLatency;
  double multiplyLatency;
  /// Whether a gather instruction beats loading the lanes one by one.
  bool fastGather;
};

/// The machine that one function is compiled for.
class Machine {
public:
  Machine(const llvm::Function &function, const llvm::TargetTransformInfo &info);

  const llvm::TargetTransformInfo &info;
  Core core;

  /// The bits in a fixed-width vector register; zero without any.
  [[nodiscard]] unsigned vectorBits() const;
  [[nodiscard]] unsigned vectorRegisters() const;
  /// The lanes to expect, and the most there can be.
  [[nodiscard]] unsigned expectedLanes(llvm::ElementCount lanes) const;
  [[nodiscard]] unsigned mostLanes(llvm::ElementCount lanes) const;
  /// Whether vector arithmetic on `type` gives the scalar results, as far as `allowed` still asks for them.
  [[nodiscard]] bool keepsFloatResults(const llvm::Type *type, llvm::FastMathFlags allowed) const;
  [[nodiscard]] bool hasMasked(bool store, bool scattered, llvm::VectorType *type,
                               llvm::Align alignment) const;
  /// The vector library's version of a call, or null if there is none or an instruction is better.
  [[nodiscard]] llvm::Function *vectorVariant(const llvm::CallInst &call, llvm::ElementCount lanes) const;

private:
  const llvm::Function &function;
  bool flushesDenormals;
};

} // namespace gyre
