// Ten Jacobi steps for Laplace's equation on a cube of n points, swapping two grids.
#include "data.h"

__attribute__((noinline)) void jacobi_3d(int n, double (*now)[n][n], double (*next)[n][n], int steps) {
  for (int t = 0; t < steps; t++) {
    for (int z = 1; z < n - 1; z++)
      for (int y = 1; y < n - 1; y++)
        for (int x = 1; x < n - 1; x++)
          next[z][y][x] = (now[z - 1][y][x] + now[z + 1][y][x] + now[z][y - 1][x] + now[z][y + 1][x] +
                           now[z][y][x - 1] + now[z][y][x + 1]) *
                          (1.0 / 6);
    double (*old)[n][n] = now;
    now = next;
    next = old;
  }
}

static void *now, *next;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = cube_side_of(n);
  const size_t cells = (size_t)side * side * side;
  now = random_doubles(cells);
  next = random_doubles(cells);
}

void run(void) {
  if (side)
    jacobi_3d(side, now, next, opaque(10));
}
