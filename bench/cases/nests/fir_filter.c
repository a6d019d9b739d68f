// Float FIR filter with a run-time tap count (31 here); each output is an in-order sum.
#include "case.h"

__attribute__((noinline)) void fir_filter(float *y, const float *x, size_t count, const float *tap,
                                          size_t taps) {
  for (size_t i = 0; i < count; i++) {
    float acc = 0;
    for (size_t t = 0; t < taps; t++)
      acc += tap[t] * x[i + t];
    y[i] = acc;
  }
}

static float *x;
static float *tap;
static float *y;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  x = renew(x, (n + 30) * sizeof *x);
  for (size_t i = 0; i < n + 30; i++)
    x[i] = rng_float(&seed);
  tap = renew(tap, 31 * sizeof *tap);
  for (size_t i = 0; i < 31; i++)
    tap[i] = rng_float(&seed) / 8;
  y = renew(y, n * sizeof *y);
}

void run(void) { fir_filter(y, x, len, tap, opaque(31)); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, y, len * sizeof *y);
  return h;
}
