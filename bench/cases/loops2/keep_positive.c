// Compress: copies the positive values, about half of them, at random.
#include "data.h"

__attribute__((noinline)) float *keep_positive(float *out, const float *in, int count) {
  for (int i = 0; i < count; i++)
    if (in[i] > 0)
      *out++ = in[i];
  return out;
}

static float *in, *out;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  in = random_floats(n);
  out = zeroed(n * sizeof *out);
}

void run(void) { result = keep_positive(out, in, (int)length) - out; }
