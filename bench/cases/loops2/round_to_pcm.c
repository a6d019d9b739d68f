// lrintf with errno kept: float audio to 16-bit samples.
#include "data.h"

__attribute__((noinline)) void round_to_pcm(int16_t *out, const float *in, size_t count) {
  for (size_t i = 0; i < count; i++)
    out[i] = (int16_t)lrintf(in[i] * 32767);
}

static float *in;
static int16_t *out;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  in = random_floats(n);
  out = zeroed(n * sizeof *out);
}

void run(void) { round_to_pcm(out, in, length); }
