// Matrix times vector; each output is an in-order sum along a row.
#include "case.h"

__attribute__((noinline)) void row_matvec(double *y, const double *m, const double *x, int dim) {
  for (int r = 0; r < dim; r++) {
    double sum = 0;
    for (int c = 0; c < dim; c++)
      sum += m[r * dim + c] * x[c];
    y[r] = sum;
  }
}

static double *m;
static double *x;
static double *y;
static int len;

void setup(size_t n, uint64_t seed) {
  len = (int)side_of(n);
  m = renew(m, (size_t)(len * len) * sizeof *m);
  for (int i = 0; i < len * len; i++)
    m[i] = rng_float(&seed);
  x = renew(x, (size_t)(len) * sizeof *x);
  for (int i = 0; i < len; i++)
    x[i] = rng_float(&seed);
  y = renew(y, (size_t)(len) * sizeof *y);
}

void run(void) { row_matvec(y, m, x, len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, y, (size_t)(len) * sizeof *y);
  return h;
}
