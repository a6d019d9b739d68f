// A scale-and-offset routine called with its output equal to its input (run() first refreshes it with
// memcpy).
#include "case.h"

__attribute__((noinline)) void scale_in_place(float *out, const float *in, int count, float gain,
                                              float offset) {
  for (int i = 0; i < count; i++)
    out[i] = in[i] * gain + offset;
}

static float *start;
static float *work;
static int len;

void setup(size_t n, uint64_t seed) {
  len = (int)n;
  start = renew(start, (size_t)(len) * sizeof *start);
  for (int i = 0; i < len; i++)
    start[i] = rng_float(&seed);
  work = renew(work, (size_t)(len) * sizeof *work);
}

void run(void) {
  memcpy(work, start, (size_t)len * sizeof *work);
  scale_in_place(work, work, len, 1.5f, 0.25f);
}

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, work, (size_t)(len) * sizeof *work);
  return h;
}
