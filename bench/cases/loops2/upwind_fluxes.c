// Statement reordering: each cell uses the flux that the last iteration stored.
#include "data.h"

__attribute__((noinline)) void upwind_fluxes(float *change, float *flux, const float *density,
                                             const float *speed, int cells) {
  for (int i = 0; i < cells; i++) {
    change[i] = flux[i] - density[i];
    flux[i + 1] = density[i] * speed[i];
  }
}

static float *change, *flux, *density, *speed;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  change = zeroed(n * sizeof *change);
  flux = random_floats(n + 1);
  density = random_floats(n);
  speed = random_floats(n);
}

void run(void) { upwind_fluxes(change, flux, density, speed, (int)length); }
