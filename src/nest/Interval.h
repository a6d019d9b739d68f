#pragma once

#include <algorithm>
#include <cstdint>

namespace gyre {

using WideInt = __int128;

/// A closed range of mathematical integers. Ends saturate at `infinity`, far outside any machine type.
struct Interval {
  static constexpr WideInt infinity = WideInt{1} << 100;

  WideInt low = -infinity;
  WideInt high = infinity;

  static Interval exactly(WideInt value) { return {value, value}; }
  static Interval ofSigned(unsigned bits) {
    return {-(WideInt{1} << (bits - 1)), (WideInt{1} << (bits - 1)) - 1};
  }
  static Interval ofUnsigned(unsigned bits) { return {0, (WideInt{1} << bits) - 1}; }

  [[nodiscard]] bool within(Interval outer) const { return outer.low <= low && high <= outer.high; }
  [[nodiscard]] WideInt magnitude() const { return std::max(-low, high); }

  friend Interval operator+(Interval a, Interval b) {
    return {a.low <= -infinity || b.low <= -infinity ? -infinity : saturate(a.low + b.low),
            a.high >= infinity || b.high >= infinity ? infinity : saturate(a.high + b.high)};
  }
  friend Interval operator*(Interval a, Interval b) {
    const auto corners = {times(a.low, b.low), times(a.low, b.high), times(a.high, b.low),
                          times(a.high, b.high)};
    return {std::min(corners), std::max(corners)};
  }

private:
  static WideInt saturate(WideInt value) { return std::clamp(value, -infinity, infinity); }
  static WideInt times(WideInt a, WideInt b) {
    WideInt product = 0;
    if (__builtin_mul_overflow(a, b, &product))
      return (a < 0) == (b < 0) ? infinity : -infinity;
    return saturate(product);
  }
};

} // namespace gyre
