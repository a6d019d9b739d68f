// The sum of squared differences, added in order.
#include "data.h"

__attribute__((noinline)) float squared_error(const float *a, const float *b, int count) {
  float sum = 0;
  for (int i = 0; i < count; i++)
    sum += (a[i] - b[i]) * (a[i] - b[i]);
  return sum;
}

static float *a, *b, *error;
static int length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = (int)n;
  a = random_floats(n);
  b = random_floats(n);
  error = zeroed(sizeof *error);
}

void run(void) { *error = squared_error(a, b, length); }
