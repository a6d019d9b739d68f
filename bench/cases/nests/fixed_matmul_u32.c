// Square 16-bit matrix product accumulated in memory, with unsigned 32-bit indices.
#include "case.h"

__attribute__((noinline)) void fixed_matmul_u32(int32_t *prod, const int16_t *lhs, const int16_t *rhs,
                                                uint32_t dim) {
  for (uint32_t row = 0; row < dim; row++)
    for (uint32_t col = 0; col < dim; col++) {
      prod[row * dim + col] = 0;
      for (uint32_t t = 0; t < dim; t++)
        prod[row * dim + col] += lhs[row * dim + t] * rhs[t * dim + col];
    }
}

static int16_t *lhs;
static int16_t *rhs;
static int32_t *prod;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = side_of(n);
  lhs = renew(lhs, len * len * sizeof *lhs);
  for (size_t i = 0; i < len * len; i++)
    lhs[i] = (int16_t)(rng_below(&seed, 512) - 256);
  rhs = renew(rhs, len * len * sizeof *rhs);
  for (size_t i = 0; i < len * len; i++)
    rhs[i] = (int16_t)(rng_below(&seed, 512) - 256);
  prod = renew(prod, len * len * sizeof *prod);
}

void run(void) { fixed_matmul_u32(prod, lhs, rhs, (uint32_t)len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, prod, len * len * sizeof *prod);
  return h;
}
