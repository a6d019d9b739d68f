// Convolves an image with a square filter of run-time size (5), leaving out the border.
#include "data.h"

__attribute__((noinline)) void convolve_2d(float *out, const float *image, const float *filter, int height,
                                           int width, int size) {
  for (int y = 0; y + size <= height; y++)
    for (int x = 0; x + size <= width; x++) {
      float sum = 0;
      for (int fy = 0; fy < size; fy++)
        for (int fx = 0; fx < size; fx++)
          sum += image[(y + fy) * width + x + fx] * filter[fy * size + fx];
      out[y * width + x] = sum;
    }
}

static float *image, *filter, *out;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  const size_t cells = (size_t)side * side;
  image = random_floats(cells);
  filter = random_floats(25);
  out = zeroed(cells * sizeof *out);
}

void run(void) { convolve_2d(out, image, filter, side, side, opaque(5)); }
