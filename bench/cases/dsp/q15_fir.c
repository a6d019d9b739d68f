// Q15 FIR with a run-time tap count and the usual reversed sample index.
#include "case.h"

__attribute__((noinline)) void q15_fir(int16_t *restrict y, const int16_t *x, int count, const int16_t *tap,
                                       int taps) {
  for (int i = 0; i < count; i++) {
    int32_t acc = 0;
    for (int t = 0; t < taps; t++)
      acc += tap[t] * x[i + taps - 1 - t];
    y[i] = (int16_t)(acc >> 15);
  }
}

static int16_t *x;
static int16_t *tap;
static int16_t *y;
static int len;

void setup(size_t n, uint64_t seed) {
  len = (int)n;
  x = renew(x, (size_t)(len + 20) * sizeof *x);
  for (int i = 0; i < len + 20; i++)
    x[i] = (int16_t)(rng_below(&seed, 8192) - 4096);
  tap = renew(tap, (size_t)(21) * sizeof *tap);
  for (int i = 0; i < 21; i++)
    tap[i] = (int16_t)(rng_below(&seed, 8192) - 4096);
  y = renew(y, (size_t)(len) * sizeof *y);
}

void run(void) { q15_fir(y, x, len, tap, opaque(21)); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, y, (size_t)(len) * sizeof *y);
  return h;
}
