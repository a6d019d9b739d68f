// D = (A B) C, through a temporary.
#include "data.h"

__attribute__((noinline)) void chained_products(double *d, double *ab, const double *a, const double *b,
                                                const double *c, int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      ab[i * n + j] = 0;
      for (int k = 0; k < n; k++)
        ab[i * n + j] += a[i * n + k] * b[k * n + j];
    }
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++)
        sum += ab[i * n + k] * c[k * n + j];
      d[i * n + j] = sum;
    }
}

static double *a, *b, *c, *ab, *d;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  const size_t cells = (size_t)side * side;
  a = random_doubles(cells);
  b = random_doubles(cells);
  c = random_doubles(cells);
  ab = zeroed(cells * sizeof *ab);
  d = zeroed(cells * sizeof *d);
}

void run(void) { chained_products(d, ab, a, b, c, side); }
