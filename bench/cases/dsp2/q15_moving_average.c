// Moving average over 16 samples, by a running sum.
#include "data.h"

__attribute__((noinline)) void q15_moving_average(int16_t *out, const int16_t *in, uint32_t count,
                                                  uint32_t log2_window) {
  const int16_t *oldest = in;
  int32_t sum = 0;
  uint32_t fill = (1u << log2_window) - 1;
  while (fill--)
    sum += *in++;
  while (count--) {
    sum += *in++;
    *out++ = (int16_t)(sum >> log2_window);
    sum -= *oldest++;
  }
}

static int16_t *in, *out;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  in = random_bytes((n + 15) * sizeof *in);
  out = zeroed(n * sizeof *out);
}

void run(void) { q15_moving_average(out, in, length, opaque(4)); }
