// LU factorisation in place by dot products over triangular ranges.
#include "case.h"

__attribute__((noinline)) void crout_factor(double *m, int dim) {
  for (int p = 0; p < dim; p++) {
    for (int r = p; r < dim; r++)
      for (int k = 0; k < p; k++)
        m[r * dim + p] -= m[r * dim + k] * m[k * dim + p];
    for (int c = p + 1; c < dim; c++) {
      double v = m[p * dim + c];
      for (int k = 0; k < p; k++)
        v -= m[p * dim + k] * m[k * dim + c];
      m[p * dim + c] = v / m[p * dim + p];
    }
  }
}

static double *start;
static double *work;
static int len;

void setup(size_t n, uint64_t seed) {
  len = (int)side_of(n);
  start = renew(start, (size_t)(len * len) * sizeof *start);
  for (int i = 0; i < len * len; i++)
    start[i] = rng_float(&seed) + (i % (len + 1) ? 0 : 2 * len);
  work = renew(work, (size_t)(len * len) * sizeof *work);
}

void run(void) {
  memcpy(work, start, (size_t)len * len * sizeof *work);
  crout_factor(work, len);
}

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, work, (size_t)(len * len) * sizeof *work);
  return h;
}
