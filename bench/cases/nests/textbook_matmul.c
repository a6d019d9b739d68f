// Float matrix product in i, j, k order with a scalar accumulator.
#include "case.h"

__attribute__((noinline)) void textbook_matmul(float *c, const float *a, const float *b, int dim) {
  for (int i = 0; i < dim; i++)
    for (int j = 0; j < dim; j++) {
      float acc = 0;
      for (int k = 0; k < dim; k++)
        acc += a[i * dim + k] * b[k * dim + j];
      c[i * dim + j] = acc;
    }
}

static float *a;
static float *b;
static float *c;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = side_of(n);
  a = renew(a, len * len * sizeof *a);
  for (size_t i = 0; i < len * len; i++)
    a[i] = rng_float(&seed);
  b = renew(b, len * len * sizeof *b);
  for (size_t i = 0; i < len * len; i++)
    b[i] = rng_float(&seed);
  c = renew(c, len * len * sizeof *c);
}

void run(void) { textbook_matmul(c, a, b, (int)len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, c, len * len * sizeof *c);
  return h;
}
