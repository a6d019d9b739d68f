// Loops that store bytes, which might for all the compiler knows change the containers themselves.
#include "containers.h"

#include <array>
#include <bit>
#include <string>
#include <string_view>

using Bytes = std::vector<uint8_t>;

struct BlitKeyed : Case {
  KERNEL static void blit(Bytes &screen, const Bytes &sprite, uint8_t clear) {
    for (size_t p = 0; p < sprite.size(); p++)
      if (sprite[p] != clear)
        screen[p] = sprite[p];
  }

  Bytes sprite = runs(n, 24, [this] { return below(3) ? rng(&seed) : 0; });
  Bytes screen = Bytes(n);
  void run() { blit(screen, sprite, opaque(0)); }
  [[nodiscard]] uint64_t digest() const { return hash_of(screen); }
};

struct CompareToBitmap : Case {
  KERNEL static void compare(Bytes &bitmap, const std::vector<int32_t> &column, int32_t limit) {
    std::ranges::fill(bitmap, 0);
    for (size_t r = 0; r < column.size(); r++)
      bitmap[r / 8] |= (column[r] > limit) << (r % 8);
  }

  std::vector<int32_t> column = between<int32_t>(n, 0, 999);
  Bytes bitmap = Bytes((n + 7) / 8);
  void run() { compare(bitmap, column, 500); }
  [[nodiscard]] uint64_t digest() const { return hash_of(bitmap); }
};

struct HexEncode : Case {
  KERNEL static void encode(std::string &hex, const Bytes &bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    for (size_t i = 0; i < bytes.size(); i++) {
      hex[2 * i] = digits[bytes[i] >> 4];
      hex[(2 * i) + 1] = digits[bytes[i] & 15];
    }
  }

  Bytes bytes = bits<uint8_t>(n);
  std::string hex = std::string(2 * n, ' ');
  void run() { encode(hex, bytes); }
  [[nodiscard]] uint64_t digest() const { return hash_of(hex); }
};

struct InvertImage : Case {
  KERNEL void invert() {
    for (size_t i = 0; i < source.size(); i++)
      inverted[i] = ~source[i];
  }

  Bytes source = bits<uint8_t>(n);
  Bytes inverted = Bytes(n);
  void run() { invert(); }
  [[nodiscard]] uint64_t digest() const { return hash_of(inverted); }
};

struct PngUnfilterAvg : Case {
  KERNEL static void unfilter(Bytes &row, const Bytes &coded, const Bytes &above, size_t pixel) {
    size_t i = 0;
    for (; i < pixel && i < row.size(); i++)
      row[i] = coded[i] + (above[i] / 2);
    for (; i < row.size(); i++)
      row[i] = coded[i] + ((row[i - pixel] + above[i]) / 2);
  }

  Bytes coded = between<uint8_t>(n, -8, 7);
  Bytes above = bits<uint8_t>(n);
  Bytes row = Bytes(n);
  void run() { unfilter(row, coded, above, opaque(4)); }
  [[nodiscard]] uint64_t digest() const { return hash_of(row); }
};

struct PutBigEndian : Case {
  KERNEL static Bytes::iterator put(Bytes::iterator out, uint64_t value) {
    const unsigned bytes = (std::bit_width(value | 1) + 7) / 8;
    for (unsigned k = 0; k < bytes; k++)
      *out++ = value >> 8 * (bytes - 1 - k);
    return out;
  }

  std::vector<uint64_t> values = table<uint64_t>(n, [this](size_t) {
    const int shift = 24 + below(40);
    return rng(&seed) >> shift;
  });
  Bytes out = Bytes(5 * n);
  void run() {
    auto next = out.begin();
    for (const uint64_t value : values)
      next = put(next, value);
  }
  [[nodiscard]] uint64_t digest() const { return hash_of(out); }
};

struct SwapRedBlueInPlace : Case {
  using Pixel = std::array<uint8_t, 4>;
  KERNEL static void swap_channels(std::vector<Pixel> &pixels) {
    for (Pixel &pixel : pixels)
      std::swap(pixel[0], pixel[2]);
  }

  std::vector<Pixel> start =
      table<Pixel>(n, [this](size_t) { return std::bit_cast<Pixel>(static_cast<uint32_t>(rng(&seed))); });
  std::vector<Pixel> pixels = start;
  void run() { swap_channels(pixels = start); }
  [[nodiscard]] uint64_t digest() const { return hash_of(pixels); }
};

struct UnmaskFrame : Case {
  KERNEL static void unmask(Bytes &plain, const Bytes &payload, const std::array<uint8_t, 4> &key) {
    for (size_t i = 0; i < payload.size(); i++)
      plain[i] = payload[i] ^ key[i % key.size()];
  }

  Bytes payload = bits<uint8_t>(n);
  std::array<uint8_t, 4> key = std::bit_cast<std::array<uint8_t, 4>>(static_cast<uint32_t>(rng(&seed)));
  Bytes plain = Bytes(n);
  void run() { unmask(plain, payload, key); }
  [[nodiscard]] uint64_t digest() const { return hash_of(plain); }
};

struct UpperShortNames : Case {
  KERNEL static void to_upper(std::string &upper, const std::string &name) {
    std::ranges::transform(name, upper.begin(), [](char c) { return c >= 'a' && c <= 'z' ? c - 32 : c; });
  }

  std::vector<std::string> names = table<std::string>((n + 15) / 16, [this](size_t) {
    const std::vector<char> letters = prose(3 + below(28));
    return std::string(letters.begin(), letters.end());
  });
  std::vector<std::string> uppers = names;
  void run() {
    for (size_t k = 0; k < names.size(); k++)
      to_upper(uppers[k], names[k]);
  }
  [[nodiscard]] uint64_t digest() const { return hash_of(uppers); }
};

DEFINE_CHOSEN_CASE
