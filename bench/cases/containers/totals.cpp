// Loops that add up, count or hash, or carry a running total.
#include "containers.h"

#include <array>
#include <numeric>
#include <span>
#include <string>

using Bytes = std::vector<uint8_t>;

struct AdlerSum : Case {
  KERNEL static uint32_t adler(std::span<const uint8_t> data) {
    uint32_t low = 1;
    uint32_t high = 0;
    while (!data.empty()) {
      const auto chunk = data.first(std::min<size_t>(data.size(), 5552));
      for (const uint8_t byte : chunk) {
        low += byte;
        high += low;
      }
      low %= 65521;
      high %= 65521;
      data = data.subspan(chunk.size());
    }
    return high << 16 | low;
  }

  Bytes data = bits<uint8_t>(n);
  uint32_t sum = 0;
  void run() { sum = adler(data); }
  [[nodiscard]] uint64_t digest() const { return sum; }
};

struct ByteDistance : Case {
  KERNEL static int distance(const Bytes &a, const Bytes &b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0, std::plus<>(),
                              [](int x, int y) { return std::abs(x - y); });
  }

  Bytes a = bits<uint8_t>(n);
  Bytes b = bits<uint8_t>(n);
  int sum = 0;
  void run() { sum = distance(a, b); }
  [[nodiscard]] uint64_t digest() const { return sum; }
};

struct CountLines : Case {
  KERNEL static size_t lines_in(const std::string &text) { return std::ranges::count(text, '\n'); }

  std::vector<char> letters = prose(n);
  std::string text{letters.begin(), letters.end()};
  size_t lines = 0;
  void run() { lines = lines_in(text); }
  [[nodiscard]] uint64_t digest() const { return lines; }
};

struct CountWays : Case {
  KERNEL static void count(std::vector<uint32_t> &ways, const std::vector<uint32_t> &coins) {
    std::ranges::fill(ways, 0);
    ways[0] = 1;
    for (const uint32_t coin : coins)
      for (size_t value = coin; value < ways.size(); value++)
        ways[value] += ways[value - coin];
  }

  std::vector<uint32_t> coins = table<uint32_t>(6, [this](size_t i) { return (8 << i) + below(8); });
  std::vector<uint32_t> ways = std::vector<uint32_t>(n + 1);
  void run() { count(ways, coins); }
  [[nodiscard]] uint64_t digest() const { return hash_of(ways); }
};

struct GrayHistogram : Case {
  KERNEL void count() {
    bins.fill(0);
    for (const uint8_t level : gray)
      bins[level]++;
  }

  Bytes gray = runs(n, 32, [this] { return rng(&seed); });
  std::array<uint32_t, 256> bins{};
  void run() { count(); }
  [[nodiscard]] uint64_t digest() const { return hash_of(bins); }
};

struct OffsetsFromSizes : Case {
  KERNEL static void place(std::vector<uint32_t> &offsets, const std::vector<uint32_t> &sizes) {
    std::exclusive_scan(sizes.begin(), sizes.end(), offsets.begin(), 0U);
  }

  std::vector<uint32_t> sizes = between<uint32_t>(n, 0, 199);
  std::vector<uint32_t> offsets = std::vector<uint32_t>(n);
  void run() { place(offsets, sizes); }
  [[nodiscard]] uint64_t digest() const { return hash_of(offsets); }
};

struct PoolSeven : Case {
  KERNEL static void pool(std::vector<float> &averages, const std::vector<float> &x) {
    auto group = x.begin();
    for (float &average : averages) {
      average = std::accumulate(group, group + 7, 0.0F) / 7;
      group += 7;
    }
  }

  std::vector<float> averages = std::vector<float>((n + 6) / 7);
  std::vector<float> x = reals(7 * averages.size());
  void run() { pool(averages, x); }
  [[nodiscard]] uint64_t digest() const { return hash_of(averages); }
};

struct QuantisedDot : Case {
  KERNEL static int32_t dot(const Bytes &activations, const std::vector<int8_t> &weights) {
    return std::inner_product(activations.begin(), activations.end(), weights.begin(), 0);
  }

  Bytes activations = bits<uint8_t>(n);
  std::vector<int8_t> weights = bits<int8_t>(n);
  int32_t sum = 0;
  void run() { sum = dot(activations, weights); }
  [[nodiscard]] uint64_t digest() const { return sum; }
};

struct Times33Hash : Case {
  KERNEL static uint32_t times33(const std::string &key) {
    uint32_t hash = 5381;
    for (const unsigned char letter : key)
      hash = (hash * 33) + letter;
    return hash;
  }

  std::vector<char> letters = prose(n);
  std::string key{letters.begin(), letters.end()};
  uint32_t hash = 0;
  void run() { hash = times33(key); }
  [[nodiscard]] uint64_t digest() const { return hash; }
};

DEFINE_CHOSEN_CASE
