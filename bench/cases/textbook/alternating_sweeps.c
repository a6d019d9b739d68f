// One implicit diffusion step: a tridiagonal solve along every row, then down every column.
#include "data.h"

__attribute__((noinline)) void alternating_sweeps(double *u, double *ratio, const double *conductance,
                                                  int n) {
  for (int y = 0; y < n; y++) {
    ratio[y * n] = 0;
    for (int x = 1; x < n - 1; x++) {
      double k = conductance[y * n + x];
      double pivot = 1 + 2 * k - k * ratio[y * n + x - 1];
      ratio[y * n + x] = k / pivot;
      u[y * n + x] = (u[y * n + x] + k * u[y * n + x - 1]) / pivot;
    }
    for (int x = n - 2; x > 0; x--)
      u[y * n + x] += ratio[y * n + x] * u[y * n + x + 1];
  }
  for (int x = 0; x < n; x++) {
    ratio[x] = 0;
    for (int y = 1; y < n - 1; y++) {
      double k = conductance[y * n + x];
      double pivot = 1 + 2 * k - k * ratio[(y - 1) * n + x];
      ratio[y * n + x] = k / pivot;
      u[y * n + x] = (u[y * n + x] + k * u[(y - 1) * n + x]) / pivot;
    }
    for (int y = n - 2; y > 0; y--)
      u[y * n + x] += ratio[y * n + x] * u[(y + 1) * n + x];
  }
}

static double *u, *ratio, *conductance;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  const size_t cells = (size_t)side * side;
  u = random_doubles(cells);
  ratio = zeroed(cells * sizeof *ratio);
  conductance = random_doubles(cells);
  for (size_t i = 0; i < cells; i++)
    conductance[i] += 1.5;
}

void run(void) { alternating_sweeps(u, ratio, conductance, side); }
