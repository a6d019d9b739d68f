// Cases in C++. A file holds several, each a struct that derives from Case; -DCASE=Name picks one.
#ifndef CONTAINERS_H
#define CONTAINERS_H

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

extern "C" {
#include "case.h"
}

#define KERNEL [[gnu::noinline]]

/// A case is built from this, and defines run() and digest().
struct Case {
  size_t n;
  uint64_t seed;

  int below(int bound) { return rng_below(&seed, bound); }

  /// The elements that `make` gives for each position.
  template <class Element> static std::vector<Element> table(size_t count, auto make) {
    std::vector<Element> elements(count);
    for (size_t i = 0; i < count; i++)
      elements[i] = static_cast<Element>(make(i));
    return elements;
  }
  template <class Element> std::vector<Element> bits(size_t count) {
    return table<Element>(count, [this](size_t) { return rng(&seed); });
  }
  template <class Element> std::vector<Element> between(size_t count, int low, int high) {
    return table<Element>(count, [=, this](size_t) { return low + below(high - low + 1); });
  }
  template <class Element = float> std::vector<Element> reals(size_t count) {
    return table<Element>(count, [this](size_t) { return rng_float(&seed); });
  }
  std::vector<char> prose(size_t count) {
    return table<char>(count, [this](size_t) { return rng_text(&seed); });
  }
  /// Bytes that stay the same for about `run` positions.
  std::vector<uint8_t> runs(size_t count, int run, auto fresh) {
    uint8_t last = 0;
    return table<uint8_t>(count, [&](size_t i) { return last = i > 0 && below(run) ? last : fresh(); });
  }
};

template <class Value> uint64_t hash_of(const Value &value) {
  if constexpr (requires { value.begin(); }) {
    uint64_t hash = HASH_INIT;
    for (const auto &element : value)
      hash = (hash * 31) + hash_of(element);
    return hash;
  } else {
    return hash_bytes(HASH_INIT, &value, sizeof value);
  }
}

/// Ends a file of cases.
#ifdef CASE
#define DEFINE_CHOSEN_CASE                                                                                   \
  static std::optional<CASE> chosen;                                                                         \
  void setup(size_t n, uint64_t seed) { chosen.emplace(CASE{Case{n, seed}}); }                               \
  void run() { chosen->run(); }                                                                              \
  uint64_t digest() { return chosen->digest(); }
#else
#define DEFINE_CHOSEN_CASE
#endif

#endif
