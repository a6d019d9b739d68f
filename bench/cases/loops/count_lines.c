// Counts newline bytes into a size_t.
#include "case.h"

__attribute__((noinline)) size_t count_lines(const char *text, size_t size) {
  size_t lines = 0;
  for (const char *end = text + size; text != end; text++)
    if (*text == '\n')
      lines++;
  return lines;
}

static char *text;
static size_t result;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  text = renew(text, n * sizeof *text);
  for (size_t i = 0; i < n; i++)
    text[i] = (char)rng_text(&seed);
  result = 0;
}

void run(void) { result = count_lines(text, len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, &result, sizeof result);
  return h;
}
