// Sum of absolute differences of two byte rows.
#include "case.h"

__attribute__((noinline)) int byte_distance(const uint8_t *a, const uint8_t *b, int count) {
  int sad = 0;
  for (int i = 0; i < count; i++)
    sad += abs(a[i] - b[i]);
  return sad;
}

static uint8_t *a;
static uint8_t *b;
static int result;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  a = renew(a, n * sizeof *a);
  for (size_t i = 0; i < n; i++)
    a[i] = (uint8_t)rng(&seed);
  b = renew(b, n * sizeof *b);
  for (size_t i = 0; i < n; i++)
    b[i] = (uint8_t)(a[i] ^ rng_below(&seed, 8));
  result = 0;
}

void run(void) { result = byte_distance(a, b, (int)len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, &result, sizeof result);
  return h;
}
