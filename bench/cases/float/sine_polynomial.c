// The sine of small angles, by an odd polynomial.
#include "data.h"

__attribute__((noinline)) void sine_polynomial(float *restrict out, const float *restrict angle, int count) {
  for (int i = 0; i < count; i++) {
    float x = angle[i], square = x * x;
    out[i] = x * (1 + square * (-0.16666657f + square * (0.00833302f + square * -0.00019807f)));
  }
}

static float *angle, *out;
static int length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = (int)n;
  angle = random_floats(n);
  out = zeroed(n * sizeof *out);
}

void run(void) { sine_polynomial(out, angle, length); }
