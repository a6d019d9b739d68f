// Conditional stores on random data: draws the fragments that are nearer than the depth buffer.
#include "data.h"

__attribute__((noinline)) void depth_test(uint32_t *colour, float *depth, const float *z, uint32_t ink,
                                          int width) {
  for (int x = 0; x < width; x++)
    if (z[x] < depth[x]) {
      depth[x] = z[x];
      colour[x] = ink;
    }
}

static uint32_t *colour;
static float *depth, *z;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  colour = zeroed(n * sizeof *colour);
  depth = random_floats(n);
  z = random_floats(n);
  remember(depth);
}

void run(void) {
  restore();
  depth_test(colour, depth, z, opaque(0x336699), (int)length);
}
