// Multiplies two spectra of interleaved real and imaginary parts.
#include "data.h"

__attribute__((noinline)) void complex_product(float *out, const float *a, const float *b, int count) {
  while (count-- > 0) {
    float ar = *a++, ai = *a++;
    float br = *b++, bi = *b++;
    *out++ = ar * br - ai * bi;
    *out++ = ar * bi + ai * br;
  }
}

static float *a, *b, *out;
static int length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = (int)n;
  a = random_floats(2 * n);
  b = random_floats(2 * n);
  out = zeroed(2 * n * sizeof *out);
}

void run(void) { complex_product(out, a, b, length); }
