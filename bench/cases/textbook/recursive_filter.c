// Exponential smoothing of an image: rightwards, leftwards, downwards and upwards.
#include "data.h"

__attribute__((noinline)) void recursive_filter(float *out, const float *in, float gain, int height,
                                                int width) {
  for (int y = 0; y < height; y++) {
    float level = 0;
    for (int x = 0; x < width; x++) {
      level += gain * (in[y * width + x] - level);
      out[y * width + x] = level;
    }
    for (int x = width - 1; x >= 0; x--) {
      level += gain * (out[y * width + x] - level);
      out[y * width + x] = level;
    }
  }
  for (int x = 0; x < width; x++) {
    float level = 0;
    for (int y = 0; y < height; y++) {
      level += gain * (out[y * width + x] - level);
      out[y * width + x] = level;
    }
    for (int y = height - 1; y >= 0; y--) {
      level += gain * (out[y * width + x] - level);
      out[y * width + x] = level;
    }
  }
}

static float *in, *out;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  const size_t cells = (size_t)side * side;
  in = random_floats(cells);
  out = zeroed(cells * sizeof *out);
}

void run(void) { recursive_filter(out, in, 1.0f / (float)opaque(5), side, side); }
