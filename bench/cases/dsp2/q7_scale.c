// Scales by a fraction and a shift, with saturation.
#include "data.h"
#include "saturate.h"

__attribute__((noinline)) void q7_scale(int8_t *out, const int8_t *in, uint32_t count, int8_t fraction,
                                        int shift) {
  while (count--)
    *out++ = (int8_t)SSAT((*in++ * fraction) >> (7 - shift), 8);
}

static int8_t *in, *out;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  in = random_bytes(n);
  out = zeroed(n);
}

void run(void) { q7_scale(out, in, length, (int8_t)opaque(83), opaque(1)); }
