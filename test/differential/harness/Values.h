// Makes, compares and prints the values that kernels work on.
#pragma once

#include "Description.h"

#include <cstddef>
#include <random>
#include <string>

namespace harness {

/// Draws the same numbers with every standard library, which the standard distributions do not.
class Random {
public:
  explicit Random(uint64_t seed) : engine(seed) {}

  /// Both ends are included.
  int64_t between(int64_t low, int64_t high);
  bool oneIn(int64_t chances) { return between(1, chances) == 1; }
  template <typename Range> auto among(const Range &choices) {
    return choices[between(0, std::ssize(choices) - 1)];
  }

private:
  std::mt19937_64 engine;
};

/// `Relaxed` is for -ffast-math: data are small whole numbers, and zeros have no sign.
enum class Arithmetic : uint8_t { Strict, Relaxed };

enum class Pattern : uint8_t {
  Varied,
  Tied,    ///< Few values, so that equalities hold and extremes tie.
  Extreme, ///< The ends of the type, NaNs, infinities, signed zeros and denormals.
  Sparse,  ///< One value with rare exceptions, so that a condition holds never, once or always.
  Sorted,
};

Pattern randomPattern(Random &random);

void fill(std::byte *elements, Type type, const Limits &limits, Pattern pattern, Arithmetic arithmetic,
          Random &random);
void storeInteger(std::byte *element, Type type, int64_t value);

bool sameValue(const std::byte *left, const std::byte *right, Type type, Arithmetic arithmetic);
/// Whether the element has so few significant bits that reordering its sums cannot have rounded it.
bool survivesReordering(const std::byte *element, Type type);
std::string describeValue(const std::byte *element, Type type);

} // namespace harness
