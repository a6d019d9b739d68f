// Forward substitution in place, for each column of B.
#include "data.h"

__attribute__((noinline)) void triangular_solve_many(double *b, const double *lower, int n, int columns) {
  for (int c = 0; c < columns; c++)
    for (int i = 0; i < n; i++) {
      for (int k = 0; k < i; k++)
        b[i * columns + c] -= lower[i * n + k] * b[k * columns + c];
      b[i * columns + c] /= lower[i * n + i];
    }
}

static double *lower, *b;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  const size_t cells = (size_t)side * side;
  lower = positive_definite(side);
  b = random_doubles(cells);
  remember(b);
}

void run(void) {
  restore();
  triangular_solve_many(b, lower, side, side);
}
