// Absolute differences of neighbouring bytes, into a long.
#include "data.h"

__attribute__((noinline)) long total_variation(const uint8_t *row, size_t width) {
  long total = 0;
  for (size_t x = 1; x < width; x++)
    total += row[x] > row[x - 1] ? row[x] - row[x - 1] : row[x - 1] - row[x];
  return total;
}

static uint8_t *row;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  row = random_bytes(n);
}

void run(void) { result = total_variation(row, length); }
