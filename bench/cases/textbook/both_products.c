// A x and the transpose of A times y, in one pass over A.
#include "data.h"

__attribute__((noinline)) void both_products(double *ax, double *aty, const double *a, const double *x,
                                             const double *y, int rows, int cols) {
  for (int j = 0; j < cols; j++)
    aty[j] = 0;
  for (int i = 0; i < rows; i++) {
    double sum = 0;
    for (int j = 0; j < cols; j++) {
      sum += a[i * cols + j] * x[j];
      aty[j] += a[i * cols + j] * y[i];
    }
    ax[i] = sum;
  }
}

static double *a, *x, *y, *ax, *aty;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  const size_t cells = (size_t)side * side;
  a = random_doubles(cells);
  x = random_doubles(side);
  y = random_doubles(side);
  ax = zeroed(side * sizeof *ax);
  aty = zeroed(side * sizeof *aty);
}

void run(void) { both_products(ax, aty, a, x, y, side, side); }
