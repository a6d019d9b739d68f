// Inverts an image held in a struct; the byte stores might alias the struct's own size and pointer.
#include "case.h"

struct image {
  uint8_t *data;
  size_t size;
};

__attribute__((noinline)) void invert_image(struct image *dst, const struct image *src) {
  for (size_t i = 0; i < src->size; i++)
    dst->data[i] = (uint8_t)~src->data[i];
}

static uint8_t *src;
static uint8_t *dst;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  src = renew(src, n * sizeof *src);
  for (size_t i = 0; i < n; i++)
    src[i] = (uint8_t)rng(&seed);
  dst = renew(dst, n * sizeof *dst);
}

void run(void) { invert_image(&(struct image){dst, len}, &(struct image){src, len}); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, dst, len * sizeof *dst);
  return h;
}
