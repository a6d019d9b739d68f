// Expands densely packed values to their rows, writing zero for null rows.
#include "case.h"

__attribute__((noinline)) void spread_non_null(int32_t *rows, const int32_t *packed, const uint8_t *present,
                                               size_t count) {
  size_t next = 0;
  for (size_t r = 0; r < count; r++)
    rows[r] = present[r] ? packed[next++] : 0;
}

static uint8_t *present;
static int32_t *packed;
static int32_t *rows;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  present = renew(present, n * sizeof *present);
  for (size_t i = 0; i < n; i++)
    present[i] = rng_below(&seed, 4) != 0;
  size_t live = 0;
  for (size_t i = 0; i < n; i++)
    live += present[i];
  packed = renew(packed, live * sizeof *packed);
  for (size_t i = 0; i < live; i++)
    packed[i] = rng_below(&seed, 100000);
  rows = renew(rows, n * sizeof *rows);
}

void run(void) { spread_non_null(rows, packed, present, len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, rows, len * sizeof *rows);
  return h;
}
