// Stores the low 1 to 8 bytes of each value, most significant first; the tiny loop gets a full vector body.
#include "case.h"

__attribute__((noinline)) uint8_t *put_big_endian(uint8_t *out, uint64_t value) {
  unsigned bytes = (unsigned)(71 - __builtin_clzll(value | 1)) / 8;
  for (unsigned k = 0; k < bytes; k++)
    out[k] = (uint8_t)(value >> 8 * (bytes - 1 - k));
  return out + bytes;
}

static uint64_t *value;
static uint8_t *out;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  value = renew(value, n * sizeof *value);
  for (size_t i = 0; i < n; i++)
    value[i] = rng(&seed);
  for (size_t i = 0; i < n; i++)
    value[i] >>= 24 + rng_below(&seed, 40);
  out = renew(out, 5 * n * sizeof *out);
}

void run(void) {
  uint8_t *w = out;
  for (size_t i = 0; i < len; i++)
    w = put_big_endian(w, value[i]);
}

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, out, 5 * len * sizeof *out);
  return h;
}
