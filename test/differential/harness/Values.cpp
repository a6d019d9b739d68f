#include "Values.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <iomanip>
#include <limits>
#include <sstream>
#include <vector>

namespace harness {
namespace {

/// Calls `action` with a zero of the C++ type that `type` stands for.
template <typename Action> auto withType(Type type, Action action) {
  const bool isSigned = type.kind == SignedKind;
  if (type.kind == FloatingKind && type.size == sizeof(float))
    return action(0.0F);
  if (type.kind == FloatingKind)
    return type.size == sizeof(double) ? action(0.0) : action(0.0L);
  switch (type.size) {
  case 1:
    return isSigned ? action(int8_t{}) : action(uint8_t{});
  case 2:
    return isSigned ? action(int16_t{}) : action(uint16_t{});
  case 4:
    return isSigned ? action(int32_t{}) : action(uint32_t{});
  default:
    return isSigned ? action(int64_t{}) : action(uint64_t{});
  }
}

template <typename T> T load(const std::byte *element) {
  T value;
  std::memcpy(&value, element, sizeof value);
  return value;
}

long double loadWide(const std::byte *element, Type type) {
  return withType(type, [&]<typename T>(T) { return static_cast<long double>(load<T>(element)); });
}

template <typename T> T extremeValue(Random &random) {
  using Bounds = std::numeric_limits<T>;
  if constexpr (Bounds::is_integer)
    return random.among(std::array<T, 8>{Bounds::min(), Bounds::min() + 1, Bounds::max(), Bounds::max() - 1,
                                         Bounds::max() / 2, Bounds::max() / 2 + 1, 0, static_cast<T>(-1)});
  else
    return random.among(std::array<T, 8>{Bounds::quiet_NaN(), Bounds::infinity(), -Bounds::infinity(), 0,
                                         -T{0}, Bounds::max(), Bounds::lowest(), Bounds::denorm_min()});
}

/// Wide signed values stay small here, since a call that overflows proves nothing.
template <typename T> T variedValue(Random &random) {
  if constexpr (std::is_floating_point_v<T>)
    return static_cast<T>(random.between(-1000000, 1000000)) / 9973;
  else if constexpr (std::is_signed_v<T> && sizeof(T) >= sizeof(int))
    return static_cast<T>(random.between(-1000, 1000));
  else
    return static_cast<T>(random.between(INT64_MIN, INT64_MAX));
}

template <typename T> T valueInRange(int64_t low, int64_t high, Random &random) {
  // A stride of one is what guards test for, so it must come up often.
  const std::array<int64_t, 4> favourites{low, high, 1, 1};
  const int64_t value = random.oneIn(2) ? random.between(low, high) : random.among(favourites);
  return static_cast<T>(std::max(low, std::min(value, high)));
}

template <typename T> T draw(const Limits &limits, Pattern pattern, Arithmetic arithmetic, Random &random) {
  if (limits.ranged)
    return valueInRange<T>(limits.low, std::max(limits.low, limits.high), random);
  if (arithmetic == Arithmetic::Relaxed || pattern == Pattern::Tied || pattern == Pattern::Sparse) {
    const auto value = static_cast<T>(random.between(std::is_signed_v<T> ? -2 : 0, 3));
    return value == 0 && random.oneIn(2) ? static_cast<T>(-value) : value;
  }
  return pattern == Pattern::Extreme && random.oneIn(3) ? extremeValue<T>(random) : variedValue<T>(random);
}

template <typename T>
std::vector<T> drawMany(const Limits &limits, Pattern pattern, Arithmetic arithmetic, Random &random) {
  // Longer buffers repeat with this period, a prime so that no vector width lines up with it.
  constexpr int64_t period = 4099;
  const int64_t length = std::min(limits.extent, period);
  const auto one = [&] { return draw<T>(limits, pattern, arithmetic, random); };
  std::vector<T> values(length, one());
  if (pattern == Pattern::Sparse) {
    for (int64_t exceptions = random.between(0, 2); exceptions > 0; --exceptions)
      values[random.between(0, length - 1)] = one();
    return values;
  }
  std::ranges::generate(values, one);
  if (pattern == Pattern::Sorted) {
    std::ranges::stable_sort(values);
    if (random.oneIn(2))
      std::ranges::reverse(values);
  }
  return values;
}

} // namespace

int64_t Random::between(int64_t low, int64_t high) {
  const uint64_t choices = static_cast<uint64_t>(high) - low + 1;
  return static_cast<int64_t>(low + (choices == 0 ? engine() : engine() % choices));
}

Pattern randomPattern(Random &random) {
  using enum Pattern;
  return random.among(
      std::array{Varied, Varied, Varied, Tied, Tied, Extreme, Extreme, Sparse, Sparse, Sorted});
}

void fill(std::byte *elements, Type type, const Limits &limits, Pattern pattern, Arithmetic arithmetic,
          Random &random) {
  if (limits.extent <= 0)
    return;
  Limits allowed = limits;
  if (type.kind == BooleanKind) {
    allowed.ranged = true;
    allowed.low = 0;
    allowed.high = 1;
  }
  withType(type, [&]<typename T>(T) {
    const std::vector<T> values = drawMany<T>(allowed, pattern, arithmetic, random);
    for (int64_t done = 0; done < limits.extent; done += std::ssize(values))
      std::memcpy(elements + done * type.size, values.data(),
                  std::min<int64_t>(std::ssize(values), limits.extent - done) * type.size);
  });
  if (limits.terminated)
    storeInteger(elements + (limits.extent - 1) * type.size, type, limits.last);
}

void storeInteger(std::byte *element, Type type, int64_t value) {
  withType(type, [&]<typename T>(T) {
    const auto converted = static_cast<T>(value);
    std::memcpy(element, &converted, sizeof converted);
  });
}

bool sameValue(const std::byte *left, const std::byte *right, Type type, Arithmetic arithmetic) {
  if (type.kind != FloatingKind)
    return std::memcmp(left, right, type.size) == 0;
  const long double a = loadWide(left, type);
  const long double b = loadWide(right, type);
  if (std::isnan(a) && std::isnan(b))
    return true;
  return a == b && (arithmetic == Arithmetic::Relaxed || std::signbit(a) == std::signbit(b));
}

bool survivesReordering(const std::byte *element, Type type) {
  if (type.kind != FloatingKind)
    return true;
  const auto sixteenths = static_cast<double>(loadWide(element, type)) * 16;
  return std::abs(sixteenths) < 0x1p19 && sixteenths == std::floor(sixteenths);
}

std::string describeValue(const std::byte *element, Type type) {
  std::ostringstream text;
  withType(type, [&]<typename T>(T) {
    text << std::setprecision(std::numeric_limits<T>::max_digits10) << +load<T>(element);
  });
  return text.str();
}

} // namespace harness
