// Conditional stores on predictable data: the stencil is set and clear in long runs.
#include "data.h"

__attribute__((noinline)) void paint_stencil(uint32_t *canvas, const uint32_t *layer, const uint8_t *stencil,
                                             size_t count) {
  for (size_t i = 0; i < count; i++)
    if (stencil[i])
      canvas[i] = (canvas[i] >> 1 & 0x7f7f7f7f) + (layer[i] >> 1 & 0x7f7f7f7f);
}

static uint32_t *canvas, *layer;
static uint8_t *stencil;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  canvas = random_bytes(n * sizeof *canvas);
  layer = random_bytes(n * sizeof *layer);
  stencil = zeroed(n);
  for (size_t i = 0; i < n; i++)
    stencil[i] = i % 700 < 250;
}

void run(void) { paint_stencil(canvas, layer, stencil, length); }
