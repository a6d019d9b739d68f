// Crossing point: each bin takes in its mirror image, which has changed once past the middle.
#include "data.h"

__attribute__((noinline)) void fold_spectrum(float *bin, const float *weight, int count) {
  for (int i = 0; i < count; i++)
    bin[i] = weight[i] + 0.5f * bin[count - 1 - i];
}

static float *bin, *weight;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  bin = random_floats(n);
  weight = random_floats(n);
}

void run(void) { fold_spectrum(bin, weight, (int)length); }
