// In-place reversal by index.
#include "data.h"

__attribute__((noinline)) void reverse_bytes(char *text, int length) {
  for (int i = 0; i < length / 2; i++) {
    char kept = text[i];
    text[i] = text[length - 1 - i];
    text[length - 1 - i] = kept;
  }
}

static char *text;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  text = random_text(n);
}

void run(void) { reverse_bytes(text, (int)length); }
