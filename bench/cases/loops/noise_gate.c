// Zeroes quiet samples in place (run() first refreshes the buffer with memcpy).
#include "case.h"

__attribute__((noinline)) void noise_gate(float *audio, size_t count, float floor_level) {
  for (size_t i = 0; i < count; i++)
    if (fabsf(audio[i]) < floor_level)
      audio[i] = 0;
}

static float *src;
static float *work;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  src = renew(src, n * sizeof *src);
  for (size_t i = 0; i < n; i++)
    src[i] = rng_float(&seed);
  work = renew(work, n * sizeof *work);
}

void run(void) {
  if (len)
    memcpy(work, src, len * sizeof *work);
  noise_gate(work, len, 0.2f);
}

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, work, len * sizeof *work);
  return h;
}
