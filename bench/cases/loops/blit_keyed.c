// Copies the 8-bit sprite pixels that are not the transparent colour.
#include "case.h"

__attribute__((noinline)) void blit_keyed(uint8_t *screen, const uint8_t *sprite, size_t pixels,
                                          uint8_t clear) {
  for (size_t p = 0; p < pixels; p++)
    if (sprite[p] != clear)
      screen[p] = sprite[p];
}

static uint8_t *sprite;
static uint8_t *screen;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  sprite = renew(sprite, n * sizeof *sprite);
  for (size_t i = 0; i < n; i++)
    sprite[i] = i && rng_below(&seed, 24) ? sprite[i - 1] : rng_below(&seed, 3) ? (uint8_t)rng(&seed) : 0;
  screen = renew(screen, n * sizeof *screen);
}

void run(void) { blit_keyed(screen, sprite, len, (uint8_t)opaque(0)); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, screen, len * sizeof *screen);
  return h;
}
