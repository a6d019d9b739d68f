// Index i % k: adds a bias to each of a run-time number (48) of interleaved channels.
#include "data.h"

__attribute__((noinline)) void add_channel_bias(float *out, const float *in, const float *bias, int count,
                                                int channels) {
  for (int i = 0; i < count; i++)
    out[i] = in[i] + bias[i % channels];
}

static float *in, *out, *bias;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  in = random_floats(n);
  out = zeroed(n * sizeof *out);
  bias = random_floats(48);
}

void run(void) { add_channel_bias(out, in, bias, (int)length, opaque(48)); }
