// Applies a gain and an offset to each reading.
#include "data.h"

__attribute__((noinline)) void calibrate(float *restrict out, const float *restrict in, float gain,
                                         float offset, int count) {
  for (int i = 0; i < count; i++)
    out[i] = in[i] * gain + offset;
}

static float *in, *out;
static int length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = (int)n;
  in = random_floats(n);
  out = zeroed(n * sizeof *out);
}

void run(void) { calibrate(out, in, opaque(3) * 0.5f, opaque(1) * 0.25f, length); }
