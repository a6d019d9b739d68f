// Returns the position of the first record id equal to a key.
#include "case.h"

__attribute__((noinline)) size_t find_id(const uint32_t *ids, size_t count, uint32_t key) {
  for (size_t i = 0; i < count; i++)
    if (ids[i] == key)
      return i;
  return count;
}

static uint32_t *ids;
static size_t result;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  ids = renew(ids, n * sizeof *ids);
  for (size_t i = 0; i < n; i++)
    ids[i] = (uint32_t)rng(&seed) | 1;
  if (n)
    ids[n - 1 - n / 16] = 4242;
  result = 0;
}

void run(void) { result = find_id(ids, len, 4242); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, &result, sizeof result);
  return h;
}
