// Subtracts a product of two blocks from a third, all three inside one matrix, so their address ranges
// interleave.
#include "case.h"

__attribute__((noinline)) void block_update(double *c, const double *a, const double *b, int size,
                                            int pitch) {
  for (int i = 0; i < size; i++)
    for (int k = 0; k < size; k++)
      for (int j = 0; j < size; j++)
        c[i * pitch + j] -= a[i * pitch + k] * b[k * pitch + j];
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
  block_update(work + len / 2 * (len + 1), work + len / 2 * len, work + len / 2, len / 2, len);
}

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, work, (size_t)(len * len) * sizeof *work);
  return h;
}
