// Loops that leave early, or pick one element.
#include "containers.h"

#include <array>
#include <limits>
#include <string>

struct FindId : Case {
  KERNEL static size_t position(const std::vector<uint32_t> &ids, uint32_t key) {
    return std::find(ids.begin(), ids.end(), key) - ids.begin();
  }

  std::vector<uint32_t> ids =
      table<uint32_t>(n, [this](size_t i) { return i == n - 1 - (n / 16) ? 4242 : rng(&seed) | 1; });
  size_t found = 0;
  void run() { found = position(ids, 4242); }
  [[nodiscard]] uint64_t digest() const { return found; }
};

struct IsAscending : Case {
  KERNEL static bool ascending(const std::vector<int32_t> &stamps) {
    return std::is_sorted(stamps.begin(), stamps.end());
  }

  std::vector<int32_t> stamps = table<int32_t>(
      n, [this](size_t i) { return i == n - 1 - (n / 16) && n % 2 ? -1 : (4 * i) + below(4); });
  bool sorted = false;
  void run() { sorted = ascending(stamps); }
  [[nodiscard]] uint64_t digest() const { return hash_of(sorted); }
};

struct JsonStringEnd : Case {
  KERNEL static size_t plain_length(const std::string &text) {
    const auto special = [](unsigned char c) { return c < 0x20 || c == '"' || c == '\\'; };
    return std::find_if(text.begin(), text.end(), special) - text.begin();
  }

  std::vector<char> letters =
      table<char>(n, [this](size_t i) { return i == n - 1 - (n / 16) ? '"' : rng_text(&seed) | 0x20; });
  std::string text{letters.begin(), letters.end()};
  size_t length = 0;
  void run() { length = plain_length(text); }
  [[nodiscard]] uint64_t digest() const { return length; }
};

struct NodeLookup : Case {
  using Keys = std::array<char, 16>;
  KERNEL static void look_up(std::vector<int8_t> &slots, const Keys &keys, const std::vector<char> &queries) {
    for (size_t q = 0; q < queries.size(); q++) {
      int found = -1;
      for (size_t k = 0; k < keys.size(); k++)
        if (keys[k] == queries[q]) {
          found = static_cast<int>(k);
          break;
        }
      slots[q] = static_cast<int8_t>(found);
    }
  }

  Keys keys{'a', 'h', 'o', 'v', 'c', 'j', 'q', 'x', 'e', 'l', 's', 'z', 'g', 'n', 'u', 'b'};
  std::vector<char> queries = prose(n);
  std::vector<int8_t> slots = std::vector<int8_t>(n);
  void run() { look_up(slots, keys, queries); }
  [[nodiscard]] uint64_t digest() const { return hash_of(slots); }
};

struct LatestPrice : Case {
  KERNEL [[nodiscard]] float latest(int32_t wanted) const {
    float last = 0;
    for (size_t t = 0; t < symbol.size(); t++)
      if (symbol[t] == wanted)
        last = price[t];
    return last;
  }

  std::vector<int32_t> symbol = between<int32_t>(n, 0, 19);
  std::vector<float> price = reals(n);
  float found = 0;
  void run() { found = latest(opaque(7)); }
  [[nodiscard]] uint64_t digest() const { return hash_of(found); }
};

struct TopLogit : Case {
  KERNEL static size_t top(const std::vector<float> &score) {
    return std::max_element(score.begin(), score.end()) - score.begin();
  }

  std::vector<float> score = reals(n);
  size_t best = 0;
  void run() { best = top(score); }
  [[nodiscard]] uint64_t digest() const { return best; }
};

struct ValueRange : Case {
  KERNEL static std::array<float, 2> range_of(const std::vector<float> &values) {
    float low = std::numeric_limits<float>::infinity();
    float high = -low;
    for (const float value : values) {
      low = std::min(low, value);
      high = std::max(high, value);
    }
    return {low, high};
  }

  std::vector<float> values = reals(n);
  std::array<float, 2> range{};
  void run() { range = range_of(values); }
  [[nodiscard]] uint64_t digest() const { return hash_of(range); }
};

DEFINE_CHOSEN_CASE
