// Format conversion, widening.
#include "data.h"

__attribute__((noinline)) void q7_to_q15(int16_t *out, const int8_t *in, uint32_t count) {
  while (count--)
    *out++ = (int16_t)(*in++ * 256);
}

static int8_t *in;
static int16_t *out;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  in = random_bytes(n);
  out = zeroed(n * sizeof *out);
}

void run(void) { q7_to_q15(out, in, length); }
