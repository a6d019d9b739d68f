// Follows the level of a signal with a one-pole filter.
#include "data.h"

__attribute__((noinline)) void envelope(float *out, const float *in, float decay, int count) {
  float level = 0;
  for (int i = 0; i < count; i++) {
    level = decay * level + (1 - decay) * fabsf(in[i]);
    out[i] = level;
  }
}

static float *in, *out;
static int length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = (int)n;
  in = random_floats(n);
  out = zeroed(n * sizeof *out);
}

void run(void) { envelope(out, in, opaque(15) / 16.0f, length); }
