// Float maximum by compare and select: the largest gap between two signals.
#include "data.h"

__attribute__((noinline)) float worst_error(const float *got, const float *wanted, int count) {
  float worst = 0;
  for (int i = 0; i < count; i++) {
    float error = fabsf(got[i] - wanted[i]);
    worst = error > worst ? error : worst;
  }
  return worst;
}

static float *got, *wanted, *worst;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  got = random_floats(n);
  wanted = random_floats(n);
  worst = zeroed(sizeof *worst);
}

void run(void) { *worst = worst_error(got, wanted, (int)length); }
