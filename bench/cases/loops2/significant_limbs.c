// Backward scan: the length of a big number without its leading zeros.
#include "data.h"

__attribute__((noinline)) size_t significant_limbs(const uint32_t *limbs, size_t count) {
  while (count > 0 && limbs[count - 1] == 0)
    count--;
  return count;
}

static uint32_t *limbs;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  limbs = zeroed(n * sizeof *limbs);
  if (n > 2)
    limbs[n / 12] = 9;
}

void run(void) { result = significant_limbs(limbs, length); }
