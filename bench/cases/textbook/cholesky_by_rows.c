// The Cholesky factor of a positive definite matrix, one row at a time.
#include "data.h"

__attribute__((noinline)) void cholesky_by_rows(double *l, const double *a, int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++) {
      double sum = 0;
      for (int k = 0; k < j; k++)
        sum += l[i * n + k] * l[j * n + k];
      if (i == j)
        l[i * n + j] = sqrt(a[i * n + i] - sum);
      else
        l[i * n + j] = (a[i * n + j] - sum) / l[j * n + j];
    }
}

static double *a, *l;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  const size_t cells = (size_t)side * side;
  a = positive_definite(side);
  l = zeroed(cells * sizeof *l);
}

void run(void) { cholesky_by_rows(l, a, side); }
