// Smallest and largest float of an array, by compare and select.
#include "case.h"

__attribute__((noinline)) void value_range(const float *v, size_t count, float *range) {
  float lo = INFINITY, hi = -INFINITY;
  for (size_t i = 0; i < count; i++) {
    if (v[i] < lo)
      lo = v[i];
    if (v[i] > hi)
      hi = v[i];
  }
  range[0] = lo;
  range[1] = hi;
}

static float *v;
static float *range;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  v = renew(v, n * sizeof *v);
  for (size_t i = 0; i < n; i++)
    v[i] = rng_float(&seed);
  range = renew(range, 2 * sizeof *range);
}

void run(void) { value_range(v, len, range); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, range, 2 * sizeof *range);
  return h;
}
