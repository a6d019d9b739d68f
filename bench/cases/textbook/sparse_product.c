// A matrix in compressed sparse rows, with about a tenth of its cells set, times a vector.
#include "data.h"

__attribute__((noinline)) void sparse_product(double *y, const int32_t *row_start, const int32_t *column,
                                              const double *value, const double *x, int rows) {
  for (int r = 0; r < rows; r++) {
    double sum = 0;
    for (int k = row_start[r]; k < row_start[r + 1]; k++)
      sum += value[k] * x[column[k]];
    y[r] = sum;
  }
}

static int32_t *row_start, *column;
static double *value, *x, *y;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  row_start = random_int32s(side + 1, side / 20, side * 3 / 20 + 1);
  row_start[0] = 0;
  for (int r = 0; r < side; r++)
    row_start[r + 1] += row_start[r];
  column = random_int32s(row_start[side], 0, side - 1);
  value = random_doubles(row_start[side]);
  x = random_doubles(side);
  y = zeroed(side * sizeof *y);
}

void run(void) { sparse_product(y, row_start, column, value, x, side); }
