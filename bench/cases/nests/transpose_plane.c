// Out-of-place transpose of a 16-bit plane.
#include "case.h"

__attribute__((noinline)) void transpose_plane(uint16_t *dst, const uint16_t *src, size_t rows, size_t cols) {
  for (size_t r = 0; r < rows; r++)
    for (size_t c = 0; c < cols; c++)
      dst[c * rows + r] = src[r * cols + c];
}

static uint16_t *src;
static uint16_t *dst;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = side_of(n);
  src = renew(src, len * len * sizeof *src);
  for (size_t i = 0; i < len * len; i++)
    src[i] = (uint16_t)rng(&seed);
  dst = renew(dst, len * len * sizeof *dst);
}

void run(void) { transpose_plane(dst, src, len, len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, dst, len * len * sizeof *dst);
  return h;
}
