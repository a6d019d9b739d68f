// Reverses an array in place with two pointers that meet (run() first refreshes it with memcpy).
#include "case.h"

__attribute__((noinline)) void flip_row(uint32_t *pixel, size_t count) {
  if (count == 0)
    return;
  for (uint32_t *lo = pixel, *hi = pixel + count - 1; lo < hi; lo++, hi--) {
    uint32_t t = *lo;
    *lo = *hi;
    *hi = t;
  }
}

static uint32_t *src;
static uint32_t *work;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  src = renew(src, n * sizeof *src);
  for (size_t i = 0; i < n; i++)
    src[i] = (uint32_t)rng(&seed);
  work = renew(work, n * sizeof *work);
}

void run(void) {
  if (len)
    memcpy(work, src, len * sizeof *work);
  flip_row(work, len);
}

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, work, len * sizeof *work);
  return h;
}
