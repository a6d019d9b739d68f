// Divides every coefficient by one run-time integer step.
#include "case.h"

__attribute__((noinline)) void quantise_by_step(int32_t *level, const int32_t *coef, size_t count,
                                                int32_t step) {
  for (size_t i = 0; i < count; i++)
    level[i] = coef[i] / step;
}

static int32_t *coef;
static int32_t *level;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  coef = renew(coef, n * sizeof *coef);
  for (size_t i = 0; i < n; i++)
    coef[i] = rng_below(&seed, 65536) - 32768;
  level = renew(level, n * sizeof *level);
}

void run(void) { quantise_by_step(level, coef, len, opaque(23)); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, level, len * sizeof *level);
  return h;
}
