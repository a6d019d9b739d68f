// Converts 16-bit samples to floats in [-1, 1).
#include "data.h"

__attribute__((noinline)) void pcm_to_float(float *out, const int16_t *in, int count) {
  for (int i = 0; i < count; i++)
    out[i] = (float)in[i] * (1 / 32768.0f);
}

static int16_t *in;
static float *out;
static int length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = (int)n;
  in = random_bytes(n * sizeof *in);
  out = zeroed(n * sizeof *out);
}

void run(void) { pcm_to_float(out, in, length); }
