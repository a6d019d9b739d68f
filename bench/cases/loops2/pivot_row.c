// Float argmax, strict: the entry of largest magnitude.
#include "data.h"

__attribute__((noinline)) size_t pivot_row(const double *column, size_t count) {
  size_t row = 0;
  double largest = 0;
  for (size_t i = 0; i < count; i++)
    if (fabs(column[i]) > largest) {
      largest = fabs(column[i]);
      row = i;
    }
  return row;
}

static double *column;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  column = random_doubles(n);
}

void run(void) { result = pivot_row(column, length); }
