// Undoes PNG's average filter on a row: each byte depends on the one a pixel (run-time size) earlier.
#include "case.h"

__attribute__((noinline)) void png_unfilter_avg(uint8_t *row, const uint8_t *coded, const uint8_t *above,
                                                size_t bytes, size_t bpp) {
  size_t i = 0;
  for (; i < bpp && i < bytes; i++)
    row[i] = (uint8_t)(coded[i] + above[i] / 2);
  for (; i < bytes; i++)
    row[i] = (uint8_t)(coded[i] + (row[i - bpp] + above[i]) / 2);
}

static uint8_t *coded;
static uint8_t *above;
static uint8_t *row;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  coded = renew(coded, n * sizeof *coded);
  for (size_t i = 0; i < n; i++)
    coded[i] = (uint8_t)(rng_below(&seed, 16) - 8);
  above = renew(above, n * sizeof *above);
  for (size_t i = 0; i < n; i++)
    above[i] = (uint8_t)rng(&seed);
  row = renew(row, n * sizeof *row);
}

void run(void) { png_unfilter_avg(row, coded, above, len, opaque(4)); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, row, len * sizeof *row);
  return h;
}
