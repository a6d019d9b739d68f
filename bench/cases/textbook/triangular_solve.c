// Forward substitution for one right-hand side.
#include "data.h"

__attribute__((noinline)) void triangular_solve(double *x, const double *lower, const double *b, int n) {
  for (int i = 0; i < n; i++) {
    double rest = b[i];
    for (int j = 0; j < i; j++)
      rest -= lower[i * n + j] * x[j];
    x[i] = rest / lower[i * n + i];
  }
}

static double *lower, *b, *x;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  lower = positive_definite(side);
  b = random_doubles(side);
  x = zeroed(side * sizeof *x);
}

void run(void) { triangular_solve(x, lower, b, side); }
