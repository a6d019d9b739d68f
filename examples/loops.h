#ifndef LOOPS_H
#define LOOPS_H
#include <stddef.h>
#include <stdint.h>

struct image {
  uint8_t *pixels;
  size_t size;
};

// loops.c is compiled twice, and each build fills in one of these tables.
struct loops {
  void (*fir_filter)(float *out, const float *in, size_t count, const float *taps, size_t tap_count);
  void (*matrix_product)(float *c, const float *a, const float *b, size_t side);
  void (*invert_image)(struct image *to, const struct image *from);
  void (*follow_links)(uint32_t *path, const uint32_t *next, size_t steps);
};

extern const struct loops built_by_clang;
extern const struct loops built_by_gyre;
#endif
