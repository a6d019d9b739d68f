// Ring buffer: appends scaled samples, wrapping by a mask.
#include "data.h"

__attribute__((noinline)) unsigned ring_write(float *ring, unsigned mask, unsigned head, const float *in,
                                              unsigned count) {
  for (unsigned i = 0; i < count; i++)
    ring[head++ & mask] = 0.5f * in[i];
  return head;
}

enum { CAPACITY = 4096 };

static float *ring, *in;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  ring = zeroed(CAPACITY * sizeof *ring);
  in = random_floats(n);
}

void run(void) { result = ring_write(ring, opaque(CAPACITY - 1), opaque(CAPACITY - 21), in, length); }
