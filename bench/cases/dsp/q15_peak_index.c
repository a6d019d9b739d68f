// Index of the first largest Q15 sample.
#include "case.h"

__attribute__((noinline)) int q15_peak_index(const int16_t *x, int count) {
  int at = 0, peak = -32769;
  for (int i = 0; i < count; i++)
    if (x[i] > peak) {
      peak = x[i];
      at = i;
    }
  return at;
}

static int16_t *x;
static int result;
static int len;

void setup(size_t n, uint64_t seed) {
  len = (int)n;
  x = renew(x, (size_t)(len) * sizeof *x);
  for (int i = 0; i < len; i++)
    x[i] = (int16_t)(rng_below(&seed, 8192) - 4096);
}

void run(void) { result = q15_peak_index(x, len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, &result, sizeof result);
  return h;
}
