// Matrix product in k, i, j order.
#include "gemm.h"

void gemm(REAL *c, const REAL *a, const REAL *b, int rows, int columns, int depth) {
  for (int k = 0; k < depth; k++)
    for (int i = 0; i < rows; i++)
      for (int j = 0; j < columns; j++)
        c[i * columns + j] += a[i * depth + k] * b[k * columns + j];
}
