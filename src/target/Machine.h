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
  /// The bytes of that cache that a tile may count on.
  unsigned cacheBytes;
  /// An access that lands on another cache line in each iteration.
  double farAccess;
  /// The average loss at a branch that depends on data.
  double branchLoss;
  /// A load that straddles recent stores.
  double forwardingStall;
  double integerDivide;
  /// One register's masked store, where the instruction exists.
  double maskedStore;
  /// Scales what TargetTransformInfo charges for vector arithmetic.
  double vectorPrice = 1;
  double vectorLatency;
  double floatLatency;
  double multiplyLatency;
  /// Whether a gather instruction beats loading the lanes one by one.
  bool fastGather;
  /// The vector operations that a mask adds to a load or store.
  double maskOverhead;
  /// Whether the last iterations are best run under a mask.
  bool foldsTails;
  /// Whether a branch around masked work, for when no lane has any, costs next to nothing.
  bool skipsIdleLanes;
  /// Whether a vector can change its lanes' width across registers other than lane by lane.
  bool resizesAcrossRegisters;
  /// The share of speed that is worth giving up to do without a remainder's code.
  double worthOfSize;
};

/// The machine that one function is compiled for.
class Machine {
public:
  Machine(const llvm::Function &function, const llvm::TargetTransformInfo &info);

  const llvm::TargetTransformInfo &info;
  Core core;

  /// The bits in a fixed-width vector register; zero without any.
  [[nodiscard]] unsigned vectorBits() const;
  /// The bits in a scalable register when vscale is one; zero unless such vectors are to be chosen.
  [[nodiscard]] unsigned scalableBits() const;
  [[nodiscard]] unsigned vectorRegisters() const;
  /// The lanes to expect, and the most there can be.
  [[nodiscard]] unsigned expectedLanes(llvm::ElementCount lanes) const;
  [[nodiscard]] unsigned mostLanes(llvm::ElementCount lanes) const;
  /// The longest records that scalable vectors can be taken apart from.
  [[nodiscard]] unsigned mostScalableFields() const;
  /// Whether vector arithmetic on `type` gives the scalar results, as far as `allowed` still asks for them.
  [[nodiscard]] bool keepsFloatResults(const llvm::Type *type, llvm::FastMathFlags allowed) const;
  [[nodiscard]] bool hasMasked(bool store, bool scattered, llvm::VectorType *type,
                               llvm::Align alignment) const;
  /// The vector library's version of a call, or null if there is none or an instruction is better.
  [[nodiscard]] llvm::Function *vectorVariant(const llvm::CallInst &call, llvm::ElementCount lanes) const;

  /// Whether LLVM makes good code of `get.active.lane.mask`.
  [[nodiscard]] bool hasLaneMasks() const;
  /// An intrinsic that makes a mask from the iterations that remain, and that hardware loops absorb.
  [[nodiscard]] llvm::Intrinsic::ID maskOfRemaining(llvm::ElementCount lanes) const;
  /// An intrinsic that adds the distances between unsigned bytes, in groups of eight, into 64-bit lanes.
  [[nodiscard]] llvm::Intrinsic::ID byteDistanceSum(llvm::ElementCount lanes) const;
  /// An intrinsic that multiplies signed 16-bit lanes and adds neighbouring products into 32-bit lanes.
  [[nodiscard]] llvm::Intrinsic::ID pairedProductSum(llvm::ElementCount lanes) const;
  /// Whether one instruction adds lanes of `bits`, or products of two, into fewer lanes of `total`.
  [[nodiscard]] bool hasPartialSum(llvm::ElementCount lanes, unsigned bits, llvm::Type *total,
                                   llvm::ArrayRef<bool> isSigned) const;
  /// The width of the lanes, or factors, that one instruction adds to a scalar total; zero if none does.
  [[nodiscard]] unsigned bitsOfSummedLanes(llvm::ElementCount lanes, unsigned totalBits,
                                           bool ofProducts) const;

  /// On a machine with such an instruction: the intrinsic (lanes, 0, mask) for the 32-bit sum of signed
  /// lanes.
  static llvm::Intrinsic::ID maskedSum();
  /// Whether one instruction gives `(a * b) >> (bits - 1)`, saturated.
  [[nodiscard]] bool hasFractionalMultiply(unsigned bits) const;

  /// An intrinsic (a, b, 0) for the upper halves of signed products.
  [[nodiscard]] llvm::Intrinsic::ID highMultiply(llvm::ElementCount lanes, unsigned bits) const;

  /// Whether a packed load or store is better than branching on each lane.
  [[nodiscard]] bool packs(bool store, llvm::VectorType *type, llvm::Align alignment) const;
  [[nodiscard]] bool packsInQuads(llvm::Type *stored) const;
  /// Whether a masked access of the type becomes several, each with a register of data for its mask.
  [[nodiscard]] bool splitsMasks(llvm::Type *type) const;
  /// Whether the back end loses the sign of bytes that it converts to this vector type.
  [[nodiscard]] bool misconvertsBytes(llvm::Type *type) const;
  /// Whether `lrint` gives the least `long` for every argument that is out of range.
  [[nodiscard]] bool roundsOverflowToLeast() const;
  [[nodiscard]] bool dividesFasterInFloats(llvm::ElementCount lanes) const;

  /// An intrinsic (table, numbers) that gives each lane one of `entries` entries, which the table repeats.
  struct TableLookup {
    llvm::Intrinsic::ID intrinsic;
    unsigned entries;
    unsigned tableLanes;
  };
  [[nodiscard]] std::optional<TableLookup> tableLookup(llvm::ElementCount lanes, unsigned bits) const;

private:
  /// The one of `intrinsics`, for 128, 256 and 512 bits, that the x86 at hand has for this many bits.
  [[nodiscard]] llvm::Intrinsic::ID forX86(llvm::ElementCount lanes, unsigned bits,
                                           std::array<llvm::Intrinsic::ID, 3> intrinsics) const;
  [[nodiscard]] bool hasHelium() const;
  const llvm::Function &function;
  bool flushesDenormals;
};

} // namespace gyre
