// A second-order section in direct form I.
#include "data.h"

__attribute__((noinline)) void float_biquad(float *y, const float *x, int count, const float *k) {
  const float b0 = k[0], b1 = k[1], b2 = k[2], a1 = k[3], a2 = k[4];
  float x1 = 0, x2 = 0, y1 = 0, y2 = 0;
  for (int i = 0; i < count; i++) {
    float in = x[i];
    float out = b0 * in + b1 * x1 + b2 * x2 + a2 * y2 + a1 * y1;
    x2 = x1, x1 = in, y2 = y1, y1 = out;
    y[i] = out;
  }
}

static const float coefficients[] = {0.2f, 0.4f, 0.2f, 0.6f, -0.3f};
static float *x, *y;
static int length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = (int)n;
  x = random_floats(n);
  y = zeroed(n * sizeof *y);
}

void run(void) { float_biquad(y, x, length, coefficients + opaque(0)); }
