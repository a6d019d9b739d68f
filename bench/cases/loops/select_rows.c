// Writes the row numbers whose value lies below a limit (a database selection vector).
#include "case.h"

__attribute__((noinline)) size_t select_rows(uint32_t *picked, const int32_t *column, size_t rows,
                                             int32_t limit) {
  size_t k = 0;
  for (size_t r = 0; r < rows; r++)
    if (column[r] < limit)
      picked[k++] = (uint32_t)r;
  return k;
}

static int32_t *column;
static uint32_t *picked;
static size_t result;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  column = renew(column, n * sizeof *column);
  for (size_t i = 0; i < n; i++)
    column[i] = rng_below(&seed, 1000);
  picked = renew(picked, n * sizeof *picked);
  result = 0;
}

void run(void) { result = select_rows(picked, column, len, 400); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, picked, len * sizeof *picked);
  h = hash_bytes(h, &result, sizeof result);
  return h;
}
