// Scales a Q15 block of fixed length 30, which is not a multiple of the vector length.
#include "case.h"

__attribute__((noinline)) void q15_gain_fixed(int16_t *restrict out, const int16_t *restrict in,
                                              int16_t gain) {
  for (int i = 0; i < 30; i++)
    out[i] = (int16_t)((in[i] * gain) >> 15);
}

static int16_t *in;
static int16_t *out;
static int len;

void setup(size_t n, uint64_t seed) {
  len = (int)n;
  in = renew(in, (size_t)(30) * sizeof *in);
  for (int i = 0; i < 30; i++)
    in[i] = (int16_t)(rng_below(&seed, 8192) - 4096);
  out = renew(out, (size_t)(30) * sizeof *out);
}

void run(void) { q15_gain_fixed(out, in, (int16_t)opaque(12345)); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, out, (size_t)(30) * sizeof *out);
  return h;
}
