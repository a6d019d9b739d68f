// Four ordinary loops: no restrict, no pragmas, no fast-math.
#include "loops.h"

#ifndef TABLE
#define TABLE built_by_gyre
#endif

// Each sum must be added up in order, but neighbouring sums are independent.
static void fir_filter(float *out, const float *in, size_t count, const float *taps, size_t tap_count) {
  for (size_t i = 0; i < count; i++) {
    float sum = 0;
    for (size_t t = 0; t < tap_count; t++)
      sum += taps[t] * in[i + t];
    out[i] = sum;
  }
}

// The innermost loop walks down a column.
static void matrix_product(float *c, const float *a, const float *b, size_t side) {
  for (size_t i = 0; i < side; i++)
    for (size_t j = 0; j < side; j++) {
      float sum = 0;
      for (size_t k = 0; k < side; k++)
        sum += a[i * side + k] * b[k * side + j];
      c[i * side + j] = sum;
    }
}

// For all the compiler knows, a byte store might change the size or either pointer.
static void invert_image(struct image *to, const struct image *from) {
  for (size_t i = 0; i < from->size; i++)
    to->pixels[i] = (uint8_t)~from->pixels[i];
}

// Each step needs the one before, so no compiler can vectorise this.
static void follow_links(uint32_t *path, const uint32_t *next, size_t steps) {
  uint32_t at = 0;
  for (size_t i = 0; i < steps; i++) {
    at = next[at];
    path[i] = at;
  }
}

const struct loops TABLE = {fir_filter, matrix_product, invert_image, follow_links};
