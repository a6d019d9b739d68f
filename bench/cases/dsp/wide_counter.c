// A 64-bit loop counter on a 32-bit core, though the bound fits in 32 bits.
#include "case.h"

__attribute__((noinline)) void wide_counter(int32_t *restrict out, const int32_t *restrict in,
                                            uint32_t count) {
  for (uint64_t i = 0; i < count; i++)
    out[i] = in[i] * 3 + 1;
}

static int32_t *in;
static int32_t *out;
static int len;

void setup(size_t n, uint64_t seed) {
  len = (int)n;
  in = renew(in, (size_t)(len) * sizeof *in);
  for (int i = 0; i < len; i++)
    in[i] = (int16_t)(rng_below(&seed, 8192) - 4096);
  out = renew(out, (size_t)(len) * sizeof *out);
}

void run(void) { wide_counter(out, in, len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, out, (size_t)(len) * sizeof *out);
  return h;
}
