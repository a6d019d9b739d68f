#pragma once

#include "depend/Access.h"
#include "support/Budget.h"

namespace gyre {

/// A run-time test that two accesses stay apart: `to - from` must lie outside [low, high]. Everything in it
/// is invariant in the nest, except pointers that are equal.
struct Separation {
  Node *from;
  Node *to;
  Index low;
  Index high;
  /// What the bounds rest on.
  Assumptions assumed{};
  /// If set, equal pointers pass too, provided that these hold.
  std::optional<Assumptions> inPlace{};
  /// If both accesses walk rows of this pitch, it is also enough that `to - from`, modulo the pitch, lies
  /// outside the given range: the two are then different columns of one matrix.
  struct Columns {
    Index pitch;
    Index low;
    Index high;
    bool operator==(const Columns &) const = default;
  };
  std::optional<Columns> columns{};
  /// The accesses move through one array at different speeds.
  bool crosses = false;
  /// An access may be skipped while the rest of the nest runs. `high` may then be below `low`, which passes.
  bool mayBeEmpty = false;
  /// No test is needed.
  bool proved = false;
};

/// Whether the bases stay in place, as any analysis or test of two accesses needs.
bool mayBeSeparable(const Access &x, const Access &y, const Block &loop);

/// The test that, within any one run of `loop`, `x` and `y` never touch the same byte; with a `lag`, only
/// when x's iteration is ahead of y's by an amount in that range. Nothing if there is no such test, or if it
/// could never pass.
std::optional<Separation> separate(const Access &x, const Access &y, const Block &loop,
                                   std::optional<Interval> lag, const Nest &nest, Budget &budget);

} // namespace gyre
