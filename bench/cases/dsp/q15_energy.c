// Dot product of Q15 buffers in a 64-bit accumulator.
#include "case.h"

__attribute__((noinline)) int64_t q15_energy(const int16_t *a, const int16_t *b, uint32_t count) {
  int64_t acc = 0;
  for (uint32_t i = 0; i < count; i++)
    acc += (int32_t)a[i] * b[i];
  return acc;
}

static int16_t *a;
static int16_t *b;
static int64_t result;
static int len;

void setup(size_t n, uint64_t seed) {
  len = (int)n;
  a = renew(a, (size_t)(len) * sizeof *a);
  for (int i = 0; i < len; i++)
    a[i] = (int16_t)(rng_below(&seed, 8192) - 4096);
  b = renew(b, (size_t)(len) * sizeof *b);
  for (int i = 0; i < len; i++)
    b[i] = (int16_t)(rng_below(&seed, 8192) - 4096);
}

void run(void) { result = q15_energy(a, b, len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, &result, sizeof result);
  return h;
}
