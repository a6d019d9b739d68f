// Histogram of an 8-bit image that has flat runs, so the same bin is often hit back to back.
#include "case.h"

__attribute__((noinline)) void gray_histogram(uint32_t *bins, const uint8_t *gray, size_t pixels) {
  memset(bins, 0, 256 * sizeof *bins);
  for (size_t p = 0; p < pixels; p++)
    bins[gray[p]]++;
}

static uint8_t *gray;
static uint32_t *bins;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  gray = renew(gray, n * sizeof *gray);
  for (size_t i = 0; i < n; i++)
    gray[i] = i && rng_below(&seed, 32) ? gray[i - 1] : (uint8_t)rng(&seed);
  bins = renew(bins, 256 * sizeof *bins);
}

void run(void) { gray_histogram(bins, gray, len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, bins, 256 * sizeof *bins);
  return h;
}
