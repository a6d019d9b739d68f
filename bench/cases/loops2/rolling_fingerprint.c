// Polynomial hash with a run-time base, as a substring search starts with.
#include "data.h"

__attribute__((noinline)) uint32_t rolling_fingerprint(const char *text, int length, uint32_t base) {
  uint32_t hash = 0;
  for (int i = 0; i < length; i++)
    hash = hash * base + (unsigned char)text[i];
  return hash;
}

static char *text;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  text = random_text(n);
}

void run(void) { result = rolling_fingerprint(text, (int)length, opaque(1000003)); }
