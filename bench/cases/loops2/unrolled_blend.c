// Re-rolling: a blend that was unrolled by hand, five at a time.
#include "data.h"

__attribute__((noinline)) void unrolled_blend(float *y, const float *x, float share, int count) {
  int i = 0;
  for (; i + 5 <= count; i += 5) {
    y[i] += share * (x[i] - y[i]);
    y[i + 1] += share * (x[i + 1] - y[i + 1]);
    y[i + 2] += share * (x[i + 2] - y[i + 2]);
    y[i + 3] += share * (x[i + 3] - y[i + 3]);
    y[i + 4] += share * (x[i + 4] - y[i + 4]);
  }
  for (; i < count; i++)
    y[i] += share * (x[i] - y[i]);
}

static float *x, *y;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  x = random_floats(n);
  y = random_floats(n);
}

void run(void) { unrolled_blend(y, x, 1.0f / (float)opaque(8), (int)length); }
