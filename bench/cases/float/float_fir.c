// A FIR filter with a run-time number of taps.
#include "data.h"

__attribute__((noinline)) void float_fir(float *restrict y, const float *x, int count, const float *tap,
                                         int taps) {
  for (int i = 0; i < count; i++) {
    float sum = 0;
    for (int t = 0; t < taps; t++)
      sum += tap[t] * x[i + t];
    y[i] = sum;
  }
}

static float *x, *tap, *y;
static int length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = (int)n;
  x = random_floats(n + 31);
  tap = random_floats(32);
  y = zeroed(n * sizeof *y);
}

void run(void) { float_fir(y, x, length, tap, opaque(32)); }
