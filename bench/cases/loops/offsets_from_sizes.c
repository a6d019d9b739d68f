// Exclusive prefix sum: turns item sizes into start offsets.
#include "case.h"

__attribute__((noinline)) uint32_t offsets_from_sizes(uint32_t *offset, const uint32_t *size, size_t count) {
  uint32_t at = 0;
  for (size_t i = 0; i < count; i++) {
    offset[i] = at;
    at += size[i];
  }
  return at;
}

static uint32_t *size;
static uint32_t *offset;
static uint32_t result;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  size = renew(size, n * sizeof *size);
  for (size_t i = 0; i < n; i++)
    size[i] = (uint32_t)rng_below(&seed, 200);
  offset = renew(offset, n * sizeof *offset);
  result = 0;
}

void run(void) { result = offsets_from_sizes(offset, size, len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, offset, len * sizeof *offset);
  h = hash_bytes(h, &result, sizeof result);
  return h;
}
