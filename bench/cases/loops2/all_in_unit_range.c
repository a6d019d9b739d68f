// All-of: whether every probability lies between 0 and 1.
#include "data.h"

__attribute__((noinline)) bool all_in_unit_range(const float *p, const float *end) {
  for (; p != end; ++p)
    if (!(*p >= 0 && *p <= 1))
      return false;
  return true;
}

static float *p;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  p = random_floats(n);
  for (size_t i = 0; i < n; i++)
    p[i] = fabsf(p[i]);
  if (n % 2)
    p[n - 1] = NAN;
}

void run(void) { result = all_in_unit_range(p, p + length); }
