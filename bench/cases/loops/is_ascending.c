// Checks that timestamps never decrease, stopping at the first that does.
#include "case.h"

__attribute__((noinline)) bool is_ascending(const int32_t *stamps, size_t count) {
  for (size_t i = 1; i < count; i++)
    if (stamps[i] < stamps[i - 1])
      return false;
  return true;
}

static int32_t *stamps;
static bool result;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  stamps = renew(stamps, n * sizeof *stamps);
  for (size_t i = 0; i < n; i++)
    stamps[i] = (i ? stamps[i - 1] : 0) + rng_below(&seed, 4);
  if (n > 1 && (rng(&seed) & 1))
    stamps[n - 1 - n / 16] = -1;
  result = 0;
}

void run(void) { result = is_ascending(stamps, len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, &result, sizeof result);
  return h;
}
