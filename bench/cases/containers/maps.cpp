// Loops that make each output from one input, or pack and unpack them.
#include "containers.h"

#include <array>

using Floats = std::vector<float>;
using Words = std::vector<int32_t>;

struct FlipRow : Case {
  KERNEL static void flip(Words &pixels) { std::ranges::reverse(pixels); }

  Words start = bits<int32_t>(n);
  Words pixels = start;
  void run() { flip(pixels = start); }
  [[nodiscard]] uint64_t digest() const { return hash_of(pixels); }
};

struct NoiseGate : Case {
  KERNEL static void gate(Floats &audio, float floor) {
    std::ranges::replace_if(audio, [floor](float sample) { return std::abs(sample) < floor; }, 0.0F);
  }

  Floats start = reals(n);
  Floats audio = start;
  void run() { gate(audio = start, 0.2F); }
  [[nodiscard]] uint64_t digest() const { return hash_of(audio); }
};

struct QuantiseByStep : Case {
  KERNEL void quantise() {
    for (size_t i = 0; i < coefficients.size(); i++)
      levels[i] = coefficients[i] / step;
  }

  Words coefficients = between<int32_t>(n, -32768, 32767);
  Words levels = Words(n);
  int32_t step = opaque(23);
  void run() { quantise(); }
  [[nodiscard]] uint64_t digest() const { return hash_of(levels); }
};

struct ScaleBlock16 : Case {
  using Block = std::array<float, 16>;
  KERNEL static void scale(Block &out, const Block &in, const Block &window) {
    for (size_t k = 0; k < out.size(); k++)
      out[k] = in[k] * window[k];
  }

  Block random_block() {
    Block block{};
    std::ranges::copy(reals(block.size()), block.begin());
    return block;
  }
  std::vector<Block> in = table<Block>((n + 15) / 16, [this](size_t) { return random_block(); });
  Block window = random_block();
  std::vector<Block> out = in;
  void run() {
    for (size_t b = 0; b < in.size(); b++)
      scale(out[b], in[b], window);
  }
  [[nodiscard]] uint64_t digest() const { return hash_of(out); }
};

struct ScaleInPlace : Case {
  KERNEL static void scale(Floats &out, const Floats &in, float gain, float offset) {
    std::ranges::transform(in, out.begin(), [=](float x) { return (x * gain) + offset; });
  }

  Floats start = reals(n);
  Floats work = start;
  void run() {
    work = start;
    scale(work, work, 1.5F, 0.25F);
  }
  [[nodiscard]] uint64_t digest() const { return hash_of(work); }
};

struct SelectRows : Case {
  KERNEL static size_t select(std::vector<uint32_t> &picked, const Words &column, int32_t limit) {
    auto next = picked.begin();
    for (size_t r = 0; r < column.size(); r++)
      if (column[r] < limit)
        *next++ = r;
    return next - picked.begin();
  }

  Words column = between<int32_t>(n, 0, 999);
  std::vector<uint32_t> picked = std::vector<uint32_t>(n);
  size_t count = 0;
  void run() { count = select(picked, column, 400); }
  [[nodiscard]] uint64_t digest() const { return hash_of(picked) + count; }
};

struct SpreadNonNull : Case {
  KERNEL static void spread(Words &rows, const Words &packed, const std::vector<uint8_t> &present) {
    auto next = packed.begin();
    for (size_t r = 0; r < rows.size(); r++)
      rows[r] = present[r] ? *next++ : 0;
  }

  std::vector<uint8_t> present = table<uint8_t>(n, [this](size_t) { return below(4) != 0; });
  Words packed = between<int32_t>(std::ranges::count(present, 1), 0, 99999);
  Words rows = Words(n);
  void run() { spread(rows, packed, present); }
  [[nodiscard]] uint64_t digest() const { return hash_of(rows); }
};

struct StdDeviation : Case {
  KERNEL static void deviations(Floats &sigma, const Floats &variance) {
    std::ranges::transform(variance, sigma.begin(), [](float v) { return std::sqrt(v); });
  }

  Floats variance = table<float>(n, [this](size_t) { return 1.5F + rng_float(&seed); });
  Floats sigma = Floats(n);
  void run() { deviations(sigma, variance); }
  [[nodiscard]] uint64_t digest() const { return hash_of(sigma); }
};

DEFINE_CHOSEN_CASE
