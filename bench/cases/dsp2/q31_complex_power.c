// Squared magnitude of interleaved complex samples, from the high halves of the squares.
#include "data.h"
#include "saturate.h"

__attribute__((noinline)) void q31_complex_power(int32_t *out, const int32_t *in, uint32_t count) {
  while (count--) {
    int64_t re = *in++;
    int64_t im = *in++;
    *out++ = QADD((int32_t)(re * re >> 32), (int32_t)(im * im >> 32));
  }
}

static int32_t *in, *out;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  in = random_bytes(2 * n * sizeof *in);
  out = zeroed(n * sizeof *out);
}

void run(void) { q31_complex_power(out, in, length); }
