// Adds a multiple of A times its transpose to the lower triangle of C.
#include "data.h"

__attribute__((noinline)) void rank_k_update(double *c, const double *a, double weight, int rows, int rank) {
  for (int i = 0; i < rows; i++)
    for (int j = 0; j <= i; j++) {
      double dot = 0;
      for (int k = 0; k < rank; k++)
        dot += a[i * rank + k] * a[j * rank + k];
      c[i * rows + j] += weight * dot;
    }
}

static double *a, *c;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  const size_t cells = (size_t)side * side;
  a = random_doubles(cells);
  c = random_doubles(cells);
}

void run(void) { rank_k_update(c, a, opaque(3), side, side); }
