// Byte sum into 64 bits.
#include "data.h"

__attribute__((noinline)) uint64_t total_brightness(const uint8_t *pixel, int count) {
  uint64_t total = 0;
  for (int i = 0; i < count; i++)
    total += pixel[i];
  return total;
}

static uint8_t *pixel;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  pixel = random_bytes(n);
}

void run(void) { result = total_brightness(pixel, (int)length); }
