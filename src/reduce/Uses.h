// What a loop needs from its induction variables.
#pragma once

#include "reduce/Progressions.h"
#include "target/Addressing.h"

#include <vector>

namespace gyre::reduce {

inline constexpr double copyCost = 0.9;

/// An operand that is a progression, of an instruction that is not one itself.
struct Site {
  llvm::Instruction *user;
  unsigned operand;
  /// For a phi, the predecessor. One site stands for all entries from it.
  llvm::BasicBlock *from = nullptr;
  /// Where to compute the value: outside every loop in which it is invariant.
  llvm::Instruction *point = nullptr;
  /// The distance from its family's start.
  int64_t offset = 0;
  std::optional<MemoryOperand> access{};
  /// How often it runs, for each iteration.
  double weight = 1;
  bool everyIteration = false;
  /// At the end of the latch, where a counter's old value survives its increment only as a copy.
  bool isLast = false;
  bool afterLoop = false;
};

/// A test for equality with an invariant, which any counter can make against a suitable bound.
struct Equality {
  Linear bound;
  /// bound - start as an integer, if that can be computed.
  std::optional<Linear> distance{};
  /// Whether it is tested in every iteration, and ends the loop when it holds. Only then the next two are
  /// known: how often it stays, if that is cheap to compute, and a bound in bits on the number of backedges.
  bool isExit = false;
  const llvm::SCEV *stays = nullptr;
  std::optional<unsigned> countBits{};
  /// Whether to test a counter before it advances, after, or either.
  bool mayTestOld = true;
  bool mayTestNew = false;
};

/// Sites whose values differ by small constants, in order of offset, all in the loop or all after it; or one
/// test for equality.
struct Family {
  Progression value;
  llvm::SmallVector<Site, 2> sites{};
  std::optional<Equality> test{};
};

struct LoopUses {
  /// In the order of their first sites.
  std::vector<Family> families;
  /// The test of the loop's only exit, if that is an equality, even one that is absorbed.
  std::optional<Family> exit;
  /// Rewriting every site leaves these unused.
  Progressions arithmetic;
  /// The header's phis among them.
  llvm::SmallVector<Progression> counters;
  /// The loop's instructions, numbered so that each follows those that dominate it.
  llvm::DenseMap<const llvm::Instruction *, unsigned> positions;
  /// The condition that a hardware loop will make unnecessary.
  const llvm::Value *absorbed = nullptr;
  /// What an instruction before or after the loop costs, for each iteration.
  double entryWeight = 0;

  /// Instructions after the loop come last.
  [[nodiscard]] unsigned positionOf(const llvm::Instruction *instruction) const;
  /// How often a block runs, for each iteration.
  [[nodiscard]] double weightOf(const llvm::BasicBlock *block, const LoopEdit &edit) const;
};

/// The loop has a preheader and one latch. There is no answer if some site has no room for an instruction.
std::optional<LoopUses> findUses(const LoopEdit &edit, const Addressing &target, Atoms &atoms,
                                 const llvm::Value *absorbed);

} // namespace gyre::reduce
