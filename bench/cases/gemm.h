// The rest of a case that defines gemm(), C += A B, for the type REAL. WITH_OPENBLAS calls the library
// instead.
#ifndef GEMM_H
#define GEMM_H
#include "data.h"

#ifdef WITH_OPENBLAS
#include <cblas.h>
#endif

#ifndef REAL
#define REAL float
#endif

__attribute__((noinline)) void gemm(REAL *c, const REAL *a, const REAL *b, int rows, int columns, int depth);

static REAL *left, *right, *product;
static int side;

// Every sum of these is exact, so neither FMA nor the library's order changes a result.
static REAL *small_whole_numbers(size_t count, uint64_t *seed) {
  REAL *numbers = zeroed(count * sizeof *numbers);
  for (size_t i = 0; i < count; i++)
    numbers[i] = (REAL)(1 + rng_below(seed, 15));
  return numbers;
}

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  left = small_whole_numbers((size_t)side * side, &seed);
  right = small_whole_numbers((size_t)side * side, &seed);
  product = small_whole_numbers((size_t)side * side, &seed);
}

void run(void) {
#ifdef WITH_OPENBLAS
  if (side)
    _Generic(*product, float: cblas_sgemm, double: cblas_dgemm)(CblasRowMajor, CblasNoTrans, CblasNoTrans,
                                                                side, side, side, 1, left, side, right, side,
                                                                1, product, side);
#else
  gemm(product, left, right, side, side, side);
#endif
}
#endif
