// Histogram of floats in 64 equal bins.
#include "data.h"

__attribute__((noinline)) void bin_measurements(uint32_t *bins, const float *value, size_t count, float low,
                                                float bins_per_unit) {
  for (size_t i = 0; i < count; i++)
    bins[(int)((value[i] - low) * bins_per_unit)]++;
}

static float *value;
static uint32_t *bins;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  value = random_floats(n);
  bins = zeroed(64 * sizeof *bins);
}

void run(void) { bin_measurements(bins, value, length, (float)opaque(-1), (float)opaque(32)); }
