// Scales by a gain in Q2.30: takes the high half of the product, and doubles it twice with saturation.
#include "data.h"
#include "saturate.h"

__attribute__((noinline)) void q31_scale(int32_t *out, const int32_t *in, uint32_t count, int32_t gain) {
  while (count--) {
    int32_t high = (int32_t)(((int64_t)*in++ * gain) >> 32);
    high = QADD(high, high);
    *out++ = QADD(high, high);
  }
}

static int32_t *in, *out;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  in = random_bytes(n * sizeof *in);
  out = zeroed(n * sizeof *out);
}

void run(void) { q31_scale(out, in, length, opaque(1500000000)); }
