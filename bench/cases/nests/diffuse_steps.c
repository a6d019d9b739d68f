// Eight time steps of a five-point stencil between two grids.
#include "case.h"

__attribute__((noinline)) void diffuse_steps(float *a, float *b, int dim, int steps) {
  for (int t = 0; t < steps; t++) {
    for (int y = 1; y < dim - 1; y++)
      for (int x = 1; x < dim - 1; x++)
        b[y * dim + x] =
            0.25f * (a[y * dim + x - 1] + a[y * dim + x + 1] + a[(y - 1) * dim + x] + a[(y + 1) * dim + x]);
    for (int y = 1; y < dim - 1; y++)
      for (int x = 1; x < dim - 1; x++)
        a[y * dim + x] = b[y * dim + x];
  }
}

static float *start;
static float *work;
static float *spare;
static int len;

void setup(size_t n, uint64_t seed) {
  len = (int)side_of(n);
  start = renew(start, (size_t)(len * len) * sizeof *start);
  for (int i = 0; i < len * len; i++)
    start[i] = rng_float(&seed);
  work = renew(work, (size_t)(len * len) * sizeof *work);
  spare = renew(spare, (size_t)(len * len) * sizeof *spare);
}

void run(void) {
  memcpy(work, start, (size_t)len * len * sizeof *work);
  diffuse_steps(work, spare, len, opaque(8));
}

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, work, (size_t)(len * len) * sizeof *work);
  h = hash_bytes(h, spare, (size_t)(len * len) * sizeof *spare);
  return h;
}
