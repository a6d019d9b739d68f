// Packing compares into bits: one word for the signs of each 32 floats.
#include "data.h"

__attribute__((noinline)) void sign_signature(uint32_t *signature, const float *value, size_t words) {
  for (size_t w = 0; w < words; w++) {
    uint32_t bits = 0;
    for (int b = 0; b < 32; b++)
      if (value[w * 32 + b] > 0)
        bits |= 1u << b;
    signature[w] = bits;
  }
}

static uint32_t *signature;
static float *value;
static size_t words;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  words = (n + 31) / 32;
  signature = zeroed(words * sizeof *signature);
  value = random_floats(words * 32);
}

void run(void) { sign_signature(signature, value, words); }
