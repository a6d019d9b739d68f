// One Gauss-Seidel sweep: every point needs its left and upper neighbours first.
#include "case.h"

__attribute__((noinline)) void relax_in_place(double *u, int dim) {
  for (int y = 1; y < dim - 1; y++)
    for (int x = 1; x < dim - 1; x++)
      u[y * dim + x] =
          (u[y * dim + x - 1] + u[(y - 1) * dim + x] + u[y * dim + x + 1] + u[(y + 1) * dim + x]) * 0.25;
}

static double *start;
static double *work;
static int len;

void setup(size_t n, uint64_t seed) {
  len = (int)side_of(n);
  start = renew(start, (size_t)(len * len) * sizeof *start);
  for (int i = 0; i < len * len; i++)
    start[i] = rng_float(&seed);
  work = renew(work, (size_t)(len * len) * sizeof *work);
}

void run(void) {
  memcpy(work, start, (size_t)len * len * sizeof *work);
  relax_in_place(work, len);
}

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, work, (size_t)(len * len) * sizeof *work);
  return h;
}
