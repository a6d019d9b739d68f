// Matrix product in i, j, k order.
#include "gemm.h"

void gemm(REAL *c, const REAL *a, const REAL *b, int rows, int columns, int depth) {
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      for (int k = 0; k < depth; k++)
        c[i * columns + j] += a[i * depth + k] * b[k * columns + j];
}
