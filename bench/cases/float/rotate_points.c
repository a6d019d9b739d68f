// Turns points about the origin, in place.
#include "data.h"

__attribute__((noinline)) void rotate_points(float *x, float *y, float cosine, float sine, int count) {
  for (int i = 0; i < count; i++) {
    float across = x[i], up = y[i];
    x[i] = cosine * across - sine * up;
    y[i] = sine * across + cosine * up;
  }
}

static float *x, *y;
static int length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = (int)n;
  x = random_floats(n);
  y = random_floats(n);
}

void run(void) { rotate_points(x, y, opaque(4) / 5.0f, opaque(3) / 5.0f, length); }
