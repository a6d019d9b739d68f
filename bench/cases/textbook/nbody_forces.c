// The softened gravitational pull on each body from all the others; n counts the pairs.
#include "data.h"

struct body {
  float x, y, z, mass;
};

struct vector {
  float x, y, z;
};

__attribute__((noinline)) void nbody_forces(struct vector *pull, const struct body *bodies, int count) {
  for (int i = 0; i < count; i++) {
    float ax = 0, ay = 0, az = 0;
    for (int j = 0; j < count; j++) {
      float dx = bodies[j].x - bodies[i].x;
      float dy = bodies[j].y - bodies[i].y;
      float dz = bodies[j].z - bodies[i].z;
      float squared = dx * dx + dy * dy + dz * dz + 0.01f;
      float strength = bodies[j].mass / (squared * sqrtf(squared));
      ax += dx * strength;
      ay += dy * strength;
      az += dz * strength;
    }
    pull[i] = (struct vector){ax, ay, az};
  }
}

static struct body *bodies;
static struct vector *pull;
static size_t count;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  count = side_of(n);
  bodies = (struct body *)random_floats(4 * count);
  pull = zeroed(count * sizeof *pull);
}

void run(void) { nbody_forces(pull, bodies, (int)count); }
