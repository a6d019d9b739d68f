// Distribution: costly independent work around a serial float sum.
#include "data.h"

__attribute__((noinline)) void track_distance(float *travelled, float *slope, const float *dx,
                                              const float *dy, int count) {
  float total = 0;
  for (int i = 0; i < count; i++) {
    float run = 1 + dx[i] * dx[i];
    slope[i] = dy[i] / run;
    total += (run + dy[i] * dy[i]) / (2 + dx[i]);
    travelled[i] = total;
  }
}

static float *travelled, *slope, *dx, *dy;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  travelled = zeroed(n * sizeof *travelled);
  slope = zeroed(n * sizeof *slope);
  dx = random_floats(n);
  dy = random_floats(n);
}

void run(void) { track_distance(travelled, slope, dx, dy, (int)length); }
