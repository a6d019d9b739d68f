// Matrix product in i, k, j order: vectorised by everyone, but with no reuse in registers.
#include "case.h"

__attribute__((noinline)) void streaming_matmul(int dim, double c[][dim + 1], double a[][dim + 1],
                                                double b[][dim + 1]) {
  for (int i = 0; i < dim; i++) {
    for (int j = 0; j < dim; j++)
      c[i][j] = 0;
    for (int k = 0; k < dim; k++)
      for (int j = 0; j < dim; j++)
        c[i][j] += a[i][k] * b[k][j];
  }
}

static double *a;
static double *b;
static double *c;
static int len;

void setup(size_t n, uint64_t seed) {
  len = (int)side_of(n);
  a = renew(a, (size_t)(len * (len + 1)) * sizeof *a);
  for (int i = 0; i < len * (len + 1); i++)
    a[i] = rng_float(&seed);
  b = renew(b, (size_t)(len * (len + 1)) * sizeof *b);
  for (int i = 0; i < len * (len + 1); i++)
    b[i] = rng_float(&seed);
  c = renew(c, (size_t)(len * (len + 1)) * sizeof *c);
}

void run(void) { streaming_matmul(len, (void *)c, (void *)a, (void *)b); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, c, (size_t)(len * (len + 1)) * sizeof *c);
  return h;
}
