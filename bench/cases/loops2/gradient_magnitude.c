// sqrtf with errno kept: the length of each gradient.
#include "data.h"

__attribute__((noinline)) void gradient_magnitude(float *out, const float *gx, const float *gy, int count) {
  for (int i = 0; i < count; i++)
    out[i] = sqrtf(gx[i] * gx[i] + gy[i] * gy[i]);
}

static float *gx, *gy, *out;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  gx = random_floats(n);
  gy = random_floats(n);
  out = zeroed(n * sizeof *out);
}

void run(void) { gradient_magnitude(out, gx, gy, (int)length); }
