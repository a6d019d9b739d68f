// Fades from one signal to another along a curve.
#include "data.h"

__attribute__((noinline)) void crossfade(float *out, const float *from, const float *to, const float *curve,
                                         int count) {
  for (int i = 0; i < count; i++)
    out[i] = from[i] + curve[i] * (to[i] - from[i]);
}

static float *from, *to, *curve, *out;
static int length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = (int)n;
  from = random_floats(n);
  to = random_floats(n);
  curve = random_floats(n);
  out = zeroed(n * sizeof *out);
}

void run(void) { crossfade(out, from, to, curve, length); }
