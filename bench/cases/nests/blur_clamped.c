// Horizontal 1-2-1 blur whose neighbour indices are clamped at the image edges.
#include "case.h"

__attribute__((noinline)) void blur_clamped(uint8_t *dst, const uint8_t *src, int width, int height) {
  for (int y = 0; y < height; y++) {
    const uint8_t *row = src + y * width;
    for (int x = 0; x < width; x++) {
      int left = x > 0 ? x - 1 : 0, right = x + 1 < width ? x + 1 : width - 1;
      dst[y * width + x] = (uint8_t)((row[left] + 2 * row[x] + row[right] + 2) >> 2);
    }
  }
}

static uint8_t *src;
static uint8_t *dst;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = side_of(n);
  src = renew(src, len * len * sizeof *src);
  for (size_t i = 0; i < len * len; i++)
    src[i] = (uint8_t)rng(&seed);
  dst = renew(dst, len * len * sizeof *dst);
}

void run(void) { blur_clamped(dst, src, (int)len, (int)len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, dst, len * len * sizeof *dst);
  return h;
}
