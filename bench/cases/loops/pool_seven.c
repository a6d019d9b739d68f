// Averages each group of seven consecutive floats (a short fixed inner reduction).
#include "case.h"

__attribute__((noinline)) void pool_seven(float *avg, const float *x, size_t groups) {
  for (size_t g = 0; g < groups; g++) {
    float sum = 0;
    for (int k = 0; k < 7; k++)
      sum += x[7 * g + k];
    avg[g] = sum / 7;
  }
}

static float *x;
static float *avg;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = (n + 6) / 7;
  x = renew(x, 7 * len * sizeof *x);
  for (size_t i = 0; i < 7 * len; i++)
    x[i] = rng_float(&seed);
  avg = renew(avg, len * sizeof *avg);
}

void run(void) { pool_seven(avg, x, len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, avg, len * sizeof *avg);
  return h;
}
