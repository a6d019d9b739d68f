// Adds a multiple of one vector to another.
#include "data.h"

__attribute__((noinline)) void add_scaled(float *y, const float *x, float factor, int count) {
  for (int i = 0; i < count; i++)
    y[i] += factor * x[i];
}

static float *x, *y;
static int length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = (int)n;
  x = random_floats(n);
  y = random_floats(n);
}

void run(void) { add_scaled(y, x, opaque(3) * 0.125f, length); }
