// Square root of each variance; sqrtf may set errno under the default flags.
#include "case.h"

__attribute__((noinline)) void std_deviation(float *sigma, const float *variance, size_t count) {
  for (size_t i = 0; i < count; i++)
    sigma[i] = sqrtf(variance[i]);
}

static float *variance;
static float *sigma;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  variance = renew(variance, n * sizeof *variance);
  for (size_t i = 0; i < n; i++)
    variance[i] = 1.5f + rng_float(&seed);
  sigma = renew(sigma, n * sizeof *sigma);
}

void run(void) { std_deviation(sigma, variance, len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, sigma, len * sizeof *sigma);
  return h;
}
