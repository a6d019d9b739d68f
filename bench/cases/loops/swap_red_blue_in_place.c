// Swaps the red and blue bytes of four-byte pixels in place (run() first refreshes them with memcpy).
#include "case.h"

__attribute__((noinline)) void swap_red_blue_in_place(uint8_t *px, size_t pixels) {
  for (size_t p = 0; p < pixels; p++, px += 4) {
    uint8_t blue = px[0];
    px[0] = px[2];
    px[2] = blue;
  }
}

static uint8_t *src;
static uint8_t *work;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  src = renew(src, 4 * n * sizeof *src);
  for (size_t i = 0; i < 4 * n; i++)
    src[i] = (uint8_t)rng(&seed);
  work = renew(work, 4 * n * sizeof *work);
}

void run(void) {
  if (len)
    memcpy(work, src, 4 * len);
  swap_red_blue_in_place(work, len);
}

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, work, 4 * len * sizeof *work);
  return h;
}
