// The counters that a loop might have, and the ways in which each family could be computed from them.
// Costs are in simple instructions for each iteration.
#pragma once

#include "reduce/Registers.h"

namespace gyre::reduce {

/// Stands for no index.
inline constexpr unsigned none = ~0U;

/// Something that is paid for once, however many families use it: an invariant in a register, or a multiple
/// of a counter.
struct Resource {
  double cost;
  unsigned registers = 0;
  /// The invariant.
  Linear value{};
};

struct Counter {
  Progression value;
  /// Without its increment.
  double cost = 0;
  double incrementCost = 0;
  unsigned registers = 0;
  /// The resource for a step that is not constant.
  unsigned step = none;
  bool isInput = false;
  /// The family whose value it is, give or take a constant.
  unsigned owner = none;
  /// The last family of a chain from the owner, if one more link leads to the counter's next value.
  unsigned closedBy = none;
};

/// family = base + scale * source + bias. The source is a counter, or for a link the previous family.
/// For an equality, `base` is what the source is compared with. A final value has a scale of zero and no
/// source.
struct Choice {
  unsigned counter = none;
  /// Whether the source is the counter's next value.
  bool advanced = false;
  int64_t scale = 1;
  /// Resources: an invariant in place of `scale`; the base; the scaled counter.
  unsigned factor = none;
  unsigned base = none;
  unsigned product = none;
  int64_t bias = 0;
  /// Without its resources.
  double cost = 0;
  /// What it adds to have the family's value in a register, for a link to start from.
  double linkCost = 0;
  /// The site whose access also advances the counter.
  unsigned writeBack = none;
  /// Whether some access adds the counter to a register itself, which rules out every write-back to it.
  bool isIndexed = false;

  [[nodiscard]] bool isFinalValue() const { return scale == 0; }
  [[nodiscard]] bool isSourceItself() const { return scale == 1 && factor == none && base == none; }
};

struct FamilyChoices {
  llvm::SmallVector<Choice, 8> unchained;
  /// In a chain, such as a column of accesses a pitch apart, each family is the one before plus an invariant.
  unsigned previous = none;
  Choice link;
  bool isFollowed = false;
};

struct Choices {
  std::vector<Counter> counters;
  std::vector<Resource> resources;
  /// Parallel to the families.
  std::vector<FamilyChoices> families;
};

/// Each family gets at least one choice, from a counter that it owns.
Choices listChoices(const LoopEdit &edit, const Addressing &target, const LoopUses &uses,
                    const RegisterBudget &budget, Atoms &atoms);

} // namespace gyre::reduce
