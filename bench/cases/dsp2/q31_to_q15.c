// Format conversion, rounding with saturation.
#include "data.h"
#include "saturate.h"

__attribute__((noinline)) void q31_to_q15(int16_t *out, const int32_t *in, uint32_t count) {
  while (count--)
    *out++ = (int16_t)(QADD(*in++, 0x8000) >> 16);
}

static int32_t *in;
static int16_t *out;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  in = random_bytes(n * sizeof *in);
  if (n)
    in[n / 2] = INT32_MAX;
  out = zeroed(n * sizeof *out);
}

void run(void) { q31_to_q15(out, in, length); }
