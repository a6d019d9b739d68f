// Mismatch: how far two places in one window agree, as a compressor asks; they are aligned differently.
#include "data.h"

__attribute__((noinline)) size_t match_length(const uint8_t *here, const uint8_t *earlier, size_t limit) {
  size_t matched = 0;
  while (matched < limit && here[matched] == earlier[matched])
    matched++;
  return matched;
}

static uint8_t *window;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  window = random_bytes(n + 13);
  for (size_t i = 0; i < n - n / 10; i++)
    window[i + 13] = window[i];
}

void run(void) { result = match_length(window + 13, window, length); }
