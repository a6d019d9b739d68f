// Adler-32: a running sum and a sum of running sums, reduced every 5552 bytes.
#include "case.h"

__attribute__((noinline)) uint32_t adler_sum(const uint8_t *data, size_t size) {
  uint32_t low = 1, high = 0;
  while (size) {
    size_t chunk = size < 5552 ? size : 5552;
    for (size_t i = 0; i < chunk; i++) {
      low += data[i];
      high += low;
    }
    low %= 65521;
    high %= 65521;
    data += chunk;
    size -= chunk;
  }
  return high << 16 | low;
}

static uint8_t *data;
static uint32_t result;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  data = renew(data, n * sizeof *data);
  for (size_t i = 0; i < n; i++)
    data[i] = (uint8_t)rng(&seed);
  result = 0;
}

void run(void) { result = adler_sum(data, len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, &result, sizeof result);
  return h;
}
