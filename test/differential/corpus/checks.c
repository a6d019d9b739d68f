// Nests with bounds checks. A check that fails must leave exactly the stores made before it.
#include "kernel.h"

// each Index: int unsigned long size_t
// with: x[n+4] tap[5] y[n] size=n-3..n+8 taps=0..5 hosted
NOINLINE void filter_checked(float *y, const float *x, Index size, const float *tap, Index taps, Index n,
                             jmp_buf failed) {
  for (Index i = 0; i < n; i++) {
    float sum = 0;
    for (Index t = 0; t < taps; t++) {
      if (i + t >= size)
        longjmp(failed, 1);
      sum += tap[t] * x[i + t];
    }
    y[i] = sum;
  }
}
int checked_filter(float *y, const float *x, Index size, const float *tap, Index taps, Index n) {
  jmp_buf failed;
  if (setjmp(failed))
    return 1;
  filter_checked(y, x, size, tap, taps, n, failed);
  return 0;
}

// each Index: int unsigned long size_t
// with: a[m*n] sums[n] m=0..6 size=m*n-3..m*n+3 n=0..300 hosted
NOINLINE void columns_checked(unsigned *sums, const unsigned *a, Index size, Index m, Index n,
                              jmp_buf failed) {
  for (Index j = 0; j < n; j++)
    for (Index i = 0; i < m; i++) {
      if (i * n + j >= size)
        longjmp(failed, 1);
      sums[j] += a[i * n + j];
    }
}
int checked_columns(unsigned *sums, const unsigned *a, Index size, Index m, Index n) {
  jmp_buf failed;
  if (setjmp(failed))
    return 1;
  columns_checked(sums, a, size, m, n, failed);
  return 0;
}
