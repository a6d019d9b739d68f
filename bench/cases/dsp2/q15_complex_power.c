// Squared magnitude of interleaved complex samples, with saturation.
#include "data.h"
#include "saturate.h"

__attribute__((noinline)) void q15_complex_power(int16_t *out, const int16_t *in, uint32_t count) {
  while (count--) {
    int32_t re = *in++;
    int32_t im = *in++;
    *out++ = (int16_t)SSAT(QADD(re * re, im * im) >> 15, 16);
  }
}

static int16_t *in, *out;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  in = random_bytes(2 * n * sizeof *in);
  out = zeroed(n * sizeof *out);
}

void run(void) { q15_complex_power(out, in, length); }
