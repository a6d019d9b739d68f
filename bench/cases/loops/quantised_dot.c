// Dot product of unsigned 8-bit activations and signed 8-bit weights in 32 bits.
#include "case.h"

__attribute__((noinline)) int32_t quantised_dot(const uint8_t *act, const int8_t *weight, int count) {
  int32_t acc = 0;
  for (int i = 0; i < count; i++)
    acc += act[i] * weight[i];
  return acc;
}

static uint8_t *act;
static int8_t *weight;
static int32_t result;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  act = renew(act, n * sizeof *act);
  for (size_t i = 0; i < n; i++)
    act[i] = (uint8_t)rng(&seed);
  weight = renew(weight, n * sizeof *weight);
  for (size_t i = 0; i < n; i++)
    weight[i] = i & 1 ? (int8_t)-rng_below(&seed, 128) : (int8_t)rng_below(&seed, 128);
  result = 0;
}

void run(void) { result = quantised_dot(act, weight, (int)len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, &result, sizeof result);
  return h;
}
