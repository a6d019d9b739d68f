// Low-pass filters with 32 taps, and keeps every fourth sample.
#include "data.h"
#include "saturate.h"

__attribute__((noinline)) void q7_decimate(int8_t *out, const int8_t *in, uint32_t outputs,
                                           const int8_t *coefficients, uint32_t taps, uint32_t factor) {
  while (outputs--) {
    const int8_t *x = in;
    const int8_t *c = coefficients;
    int32_t acc = 0;
    uint32_t left = taps;
    while (left--)
      acc += *x++ * *c++;
    *out++ = (int8_t)SSAT(acc >> 7, 8);
    in += factor;
  }
}

static int8_t *in, *coefficients, *out;
static size_t outputs;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  outputs = n / 4;
  in = random_bytes(outputs * 4 + 28);
  coefficients = random_int8s(32, -30, 30);
  out = zeroed(outputs);
}

void run(void) { q7_decimate(out, in, outputs, coefficients, opaque(32), opaque(4)); }
