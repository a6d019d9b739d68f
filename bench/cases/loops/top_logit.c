// Index of the first largest float score.
#include "case.h"

__attribute__((noinline)) size_t top_logit(const float *score, size_t count) {
  size_t best = 0;
  float high = -INFINITY;
  for (size_t i = 0; i < count; i++)
    if (score[i] > high) {
      high = score[i];
      best = i;
    }
  return best;
}

static float *score;
static size_t result;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  score = renew(score, n * sizeof *score);
  for (size_t i = 0; i < n; i++)
    score[i] = 8 * rng_float(&seed);
  result = 0;
}

void run(void) { result = top_logit(score, len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, &result, sizeof result);
  return h;
}
