// Ten Jacobi steps for Poisson's equation on a square, swapping two grids.
#include "data.h"

__attribute__((noinline)) void jacobi_2d(double *now, double *next, const double *source, int n, int steps) {
  for (int t = 0; t < steps; t++) {
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++)
        next[i * n + j] = (now[(i - 1) * n + j] + now[(i + 1) * n + j] + now[i * n + j - 1] +
                           now[i * n + j + 1] - source[i * n + j]) /
                          4;
    double *old = now;
    now = next;
    next = old;
  }
}

static double *now, *next, *source;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  const size_t cells = (size_t)side * side;
  now = random_doubles(cells);
  next = random_doubles(cells);
  source = random_doubles(cells);
}

void run(void) { jacobi_2d(now, next, source, side, opaque(10)); }
