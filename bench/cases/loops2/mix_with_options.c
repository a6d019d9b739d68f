// Uniform conditions: settings that hold for the whole loop, tested inside it.
#include "data.h"

struct options {
  bool invert, clip, accumulate;
  float gain;
};

__attribute__((noinline)) void mix_with_options(float *out, const float *in, int count,
                                                const struct options *options) {
  for (int i = 0; i < count; i++) {
    float v = in[i] * options->gain;
    if (options->invert)
      v = -v;
    if (options->clip && v > 1)
      v = 1;
    if (options->accumulate)
      out[i] += v;
    else
      out[i] = v;
  }
}

struct options chosen = {.clip = true, .gain = 1.5f};

static float *in, *out;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  in = random_floats(n);
  out = zeroed(n * sizeof *out);
}

void run(void) { mix_with_options(out, in, (int)length, &chosen); }
