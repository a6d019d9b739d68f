// A weighted mean of each value and its two neighbours.
#include "data.h"

__attribute__((noinline)) void smooth_three(float *restrict out, const float *restrict in, int count) {
  for (int i = 0; i < count; i++)
    out[i] = 0.25f * (in[i] + in[i + 2]) + 0.5f * in[i + 1];
}

static float *in, *out;
static int length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = (int)n;
  in = random_floats(n + 2);
  out = zeroed(n * sizeof *out);
}

void run(void) { smooth_three(out, in, length); }
