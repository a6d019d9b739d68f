// Narrow count into a wide total: the characters of a UTF-8 string.
#include "data.h"

__attribute__((noinline)) size_t count_code_points(const uint8_t *text, size_t size) {
  size_t count = 0;
  for (size_t i = 0; i < size; i++)
    if ((text[i] & 0xc0) != 0x80)
      count++;
  return count;
}

static uint8_t *text;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  text = random_bytes(n);
}

void run(void) { result = count_code_points(text, length); }
