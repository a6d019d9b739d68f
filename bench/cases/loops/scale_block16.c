// Multiplies blocks of 16 floats by a window; unrolled in full before any alias check can be made.
#include "case.h"

__attribute__((noinline)) void scale_block16(float *out, const float *in, const float *window) {
  for (int k = 0; k < 16; k++)
    out[k] = in[k] * window[k];
}

static float *in;
static float *window;
static float *out;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = (n + 15) / 16;
  in = renew(in, 16 * len * sizeof *in);
  for (size_t i = 0; i < 16 * len; i++)
    in[i] = rng_float(&seed);
  window = renew(window, 16 * sizeof *window);
  for (size_t i = 0; i < 16; i++)
    window[i] = rng_float(&seed);
  out = renew(out, 16 * len * sizeof *out);
}

void run(void) {
  for (size_t b = 0; b < len; b++)
    scale_block16(out + 16 * b, in + 16 * b, window);
}

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, out, 16 * len * sizeof *out);
  return h;
}
