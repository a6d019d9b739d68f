// Multiplies B in place by an upper triangular matrix.
#include "data.h"

__attribute__((noinline)) void triangular_multiply(int n, int m, const double upper[n][n], double b[n][m]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      double sum = 0;
      for (int k = i; k < n; k++)
        sum += upper[i][k] * b[k][j];
      b[i][j] = sum;
    }
}

static void *upper, *b;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  const size_t cells = (size_t)side * side;
  upper = random_doubles(cells);
  b = random_doubles(cells);
  remember(b);
}

void run(void) {
  restore();
  if (side)
    triangular_multiply(side, side, upper, b);
}
