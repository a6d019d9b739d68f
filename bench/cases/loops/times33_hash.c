// Multiply-by-33 polynomial hash of a byte string.
#include "case.h"

__attribute__((noinline)) uint32_t times33_hash(const uint8_t *key, size_t size) {
  uint32_t h = 5381;
  for (size_t i = 0; i < size; i++)
    h = h * 33 + key[i];
  return h;
}

static uint8_t *key;
static uint32_t result;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  key = renew(key, n * sizeof *key);
  for (size_t i = 0; i < n; i++)
    key[i] = rng_text(&seed);
  result = 0;
}

void run(void) { result = times33_hash(key, len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, &result, sizeof result);
  return h;
}
