// Upper-cases many short strings (3 to 30 bytes), one call each, so nearly all time is in checks and
// remainders.
#include "case.h"

__attribute__((noinline)) void upper_name(char *dst, const char *src, size_t size) {
  for (size_t i = 0; i < size; i++)
    dst[i] = src[i] >= 'a' && src[i] <= 'z' ? src[i] - 32 : src[i];
}

static size_t *start;
static char *src;
static char *dst;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = (n + 15) / 16;
  start = renew(start, (len + 1) * sizeof *start);
  for (size_t i = 0; i < len + 1; i++)
    start[i] = i ? start[i - 1] + 3 + (size_t)rng_below(&seed, 28) : 0;
  src = renew(src, start[len] * sizeof *src);
  for (size_t i = 0; i < start[len]; i++)
    src[i] = (char)rng_text(&seed);
  dst = renew(dst, start[len] * sizeof *dst);
}

void run(void) {
  for (size_t k = 0; k < len; k++)
    upper_name(dst + start[k], src + start[k], start[k + 1] - start[k]);
}

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, dst, start[len] * sizeof *dst);
  return h;
}
