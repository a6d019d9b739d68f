// Escape-time fractal: the inner loop runs a different number of times for each pixel.
#include "case.h"

__attribute__((noinline)) void escape_time(int *out, int dim, int limit) {
  for (int y = 0; y < dim; y++)
    for (int x = 0; x < dim; x++) {
      float cr = 2.5f * x / dim - 2, ci = 2.f * y / dim - 1, zr = 0, zi = 0;
      int steps = 0;
      while (steps < limit && zr * zr + zi * zi < 4) {
        float next = zr * zr - zi * zi + cr;
        zi = 2 * zr * zi + ci;
        zr = next;
        steps++;
      }
      out[y * dim + x] = steps;
    }
}

static int *out;
static int len;

void setup(size_t n, uint64_t seed) {
  len = (int)side_of(n);
  out = renew(out, (size_t)(len * len) * sizeof *out);
}

void run(void) { escape_time(out, len, opaque(40)); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, out, (size_t)(len * len) * sizeof *out);
  return h;
}
