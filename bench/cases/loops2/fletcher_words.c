// A Fletcher sum of 16-bit words, with both halves left to wrap.
#include "data.h"

__attribute__((noinline)) uint64_t fletcher_words(const uint16_t *word, size_t count) {
  uint32_t low = 0, high = 0;
  while (count--) {
    low += *word++;
    high += low;
  }
  return (uint64_t)high << 32 | low;
}

static uint16_t *word;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  word = random_bytes(n * sizeof *word);
}

void run(void) { result = fletcher_words(word, length); }
