// Filters along the rows and then down the columns, with a run-time radius (4).
#include "data.h"

__attribute__((noinline)) void separable_filter(float *out, float *across, const float *in, const float *taps,
                                                int height, int width, int radius) {
  for (int y = 0; y < height; y++)
    for (int x = radius; x < width - radius; x++) {
      float sum = 0;
      for (int t = -radius; t <= radius; t++)
        sum += taps[t + radius] * in[y * width + x + t];
      across[y * width + x] = sum;
    }
  for (int y = radius; y < height - radius; y++)
    for (int x = 0; x < width; x++) {
      float sum = 0;
      for (int t = -radius; t <= radius; t++)
        sum += taps[t + radius] * across[(y + t) * width + x];
      out[y * width + x] = sum;
    }
}

static float *in, *taps, *across, *out;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  const size_t cells = (size_t)side * side;
  in = random_floats(cells);
  taps = random_floats(9);
  across = zeroed(cells * sizeof *across);
  out = zeroed(cells * sizeof *out);
}

void run(void) { separable_filter(out, across, in, taps, side, side, opaque(4)); }
