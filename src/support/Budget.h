#pragma once

#include <cstdint>

namespace gyre {

/// A limit on work, counted in steps and never in time, so that builds are reproducible.
class Budget {
public:
  explicit Budget(int64_t steps) : left(steps) {}

  /// False once the budget has run out; the caller must then give a conservative answer.
  bool spend(int64_t steps = 1) { return (left -= steps) >= 0; }
  [[nodiscard]] bool exhausted() const { return left < 0; }

private:
  int64_t left;
};

} // namespace gyre
