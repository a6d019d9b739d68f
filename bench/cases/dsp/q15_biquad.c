// A Q15 biquad section: serial, so only addressing, unrolling and the loop branch can gain.
#include "case.h"

__attribute__((noinline)) void q15_biquad(int16_t *y, const int16_t *x, int count, const int16_t *k) {
  int x1 = 0, x2 = 0, y1 = 0, y2 = 0;
  for (int i = 0; i < count; i++) {
    int in = x[i];
    int out = (k[0] * in + k[1] * x1 + k[2] * x2 + k[3] * y1 + k[4] * y2) >> 15;
    x2 = x1, x1 = in, y2 = y1, y1 = out;
    y[i] = (int16_t)out;
  }
}

static int16_t *x;
static int16_t *k;
static int16_t *y;
static int len;

void setup(size_t n, uint64_t seed) {
  len = (int)n;
  x = renew(x, (size_t)(len) * sizeof *x);
  for (int i = 0; i < len; i++)
    x[i] = (int16_t)(rng_below(&seed, 8192) - 4096);
  k = renew(k, (size_t)(5) * sizeof *k);
  for (int i = 0; i < 5; i++)
    k[i] = (int16_t)(rng_below(&seed, 8192) - 4096);
  y = renew(y, (size_t)(len) * sizeof *y);
}

void run(void) { q15_biquad(y, x, len, k); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, y, (size_t)(len) * sizeof *y);
  return h;
}
