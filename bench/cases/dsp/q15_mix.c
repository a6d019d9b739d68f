// Saturating sum of two Q15 buffers.
#include "case.h"

__attribute__((noinline)) void q15_mix(int16_t *out, const int16_t *a, const int16_t *b, int count) {
  for (int i = 0; i < count; i++) {
    int sum = a[i] + b[i];
    out[i] = (int16_t)(sum > 32767 ? 32767 : sum < -32768 ? -32768 : sum);
  }
}

static int16_t *a;
static int16_t *b;
static int16_t *out;
static int len;

void setup(size_t n, uint64_t seed) {
  len = (int)n;
  a = renew(a, (size_t)(len) * sizeof *a);
  for (int i = 0; i < len; i++)
    a[i] = (int16_t)rng(&seed);
  b = renew(b, (size_t)(len) * sizeof *b);
  for (int i = 0; i < len; i++)
    b[i] = (int16_t)rng(&seed);
  out = renew(out, (size_t)(len) * sizeof *out);
}

void run(void) { q15_mix(out, a, b, len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, out, (size_t)(len) * sizeof *out);
  return h;
}
