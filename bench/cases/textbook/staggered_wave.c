// Ten steps of sound in a box: pressure at the cells' centres, velocities on their faces.
#include "data.h"

__attribute__((noinline)) void staggered_wave(float *p, float *vx, float *vy, float courant, int ny, int nx,
                                              int steps) {
  for (int t = 0; t < steps; t++) {
    for (int y = 0; y < ny; y++)
      for (int x = 1; x < nx; x++)
        vx[y * (nx + 1) + x] -= courant * (p[y * nx + x] - p[y * nx + x - 1]);
    for (int y = 1; y < ny; y++)
      for (int x = 0; x < nx; x++)
        vy[y * nx + x] -= courant * (p[y * nx + x] - p[(y - 1) * nx + x]);
    for (int y = 0; y < ny; y++)
      for (int x = 0; x < nx; x++)
        p[y * nx + x] -= courant * (vx[y * (nx + 1) + x + 1] - vx[y * (nx + 1) + x] + vy[(y + 1) * nx + x] -
                                    vy[y * nx + x]);
  }
}

static float *p, *vx, *vy;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  const size_t cells = (size_t)side * side;
  p = random_floats(cells);
  vx = zeroed((cells + side) * sizeof *vx);
  vy = zeroed((cells + side) * sizeof *vy);
}

void run(void) { staggered_wave(p, vx, vy, 1.0f / (float)opaque(2), side, side, opaque(10)); }
