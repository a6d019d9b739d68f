// Ten Jacobi steps of heat flow along a rod of n points, swapping two buffers.
#include "data.h"

__attribute__((noinline)) void jacobi_1d(double *now, double *next, int n, int steps) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      next[i] = 0.25 * now[i - 1] + 0.5 * now[i] + 0.25 * now[i + 1];
    double *old = now;
    now = next;
    next = old;
  }
}

static double *now, *next;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  now = random_doubles(n);
  next = random_doubles(n);
}

void run(void) { jacobi_1d(now, next, (int)length, opaque(10)); }
