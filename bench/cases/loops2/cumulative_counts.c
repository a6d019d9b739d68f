// Prefix sum in place: turns a histogram into its distribution function.
#include "data.h"

__attribute__((noinline)) void cumulative_counts(uint32_t *bins, int count) {
  for (int i = 1; i < count; i++)
    bins[i] += bins[i - 1];
}

static uint32_t *bins;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  bins = random_bytes(n * sizeof *bins);
}

void run(void) { cumulative_counts(bins, (int)length); }
