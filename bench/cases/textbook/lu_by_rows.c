// LU factorisation in place, finishing one row at a time.
#include "data.h"

__attribute__((noinline)) void lu_by_rows(double *a, int n) {
  for (int row = 0; row < n; row++) {
    for (int col = 0; col < row; col++) {
      double rest = a[row * n + col];
      for (int k = 0; k < col; k++)
        rest -= a[row * n + k] * a[k * n + col];
      a[row * n + col] = rest / a[col * n + col];
    }
    for (int col = row; col < n; col++) {
      double rest = a[row * n + col];
      for (int k = 0; k < row; k++)
        rest -= a[row * n + k] * a[k * n + col];
      a[row * n + col] = rest;
    }
  }
}

static double *a;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  a = positive_definite(side);
  remember(a);
}

void run(void) {
  restore();
  lu_by_rows(a, side);
}
