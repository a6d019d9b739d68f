// Mean of each column of a row-major matrix, walking down the columns.
#include "case.h"

__attribute__((noinline)) void column_means(float *mean, const float *m, int rows, int cols) {
  for (int c = 0; c < cols; c++) {
    float sum = 0;
    for (int r = 0; r < rows; r++)
      sum += m[r * cols + c];
    mean[c] = sum / (float)rows;
  }
}

static float *m;
static float *mean;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = side_of(n);
  m = renew(m, len * len * sizeof *m);
  for (size_t i = 0; i < len * len; i++)
    m[i] = rng_float(&seed);
  mean = renew(mean, len * sizeof *mean);
}

void run(void) { column_means(mean, m, (int)len, (int)len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, mean, len * sizeof *mean);
  return h;
}
