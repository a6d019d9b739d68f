// Variance from the sum and the sum of squares.
#include "data.h"

__attribute__((noinline)) int32_t q15_variance(const int16_t *in, uint32_t size) {
  int32_t sum = 0;
  int64_t squares = 0;
  uint32_t count = size;
  if (size == 0)
    return 0;
  while (count--) {
    int16_t x = *in++;
    sum += x;
    squares += x * x;
  }
  int32_t mean = sum / (int32_t)size;
  return (int32_t)((squares / size - mean * mean) >> 15);
}

static int16_t *in;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  in = random_bytes(n * sizeof *in);
}

void run(void) { result = q15_variance(in, length); }
