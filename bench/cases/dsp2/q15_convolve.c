// Convolution with a 24-tap response, where the two overlap fully, in a 64-bit accumulator.
#include "data.h"
#include "saturate.h"

__attribute__((noinline)) void q15_convolve(int16_t *out, const int16_t *signal, uint32_t count,
                                            const int16_t *response, uint32_t taps) {
  while (count--) {
    const int16_t *x = signal++;
    const int16_t *h = response + taps;
    int64_t acc = 0;
    uint32_t left = taps;
    while (left--)
      acc += *x++ * *--h;
    *out++ = (int16_t)SSAT((int32_t)(acc >> 15), 16);
  }
}

static int16_t *signal, *response, *out;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  signal = random_bytes((n + 23) * sizeof *signal);
  response = random_int16s(24, -9000, 9000);
  out = zeroed(n * sizeof *out);
}

void run(void) { q15_convolve(out, signal, length, response, opaque(24)); }
