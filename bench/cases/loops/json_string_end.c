// Skips the plain part of a NUL-terminated JSON string: stops at a quote, backslash or control byte.
#include "case.h"

__attribute__((noinline)) const unsigned char *json_string_end(const unsigned char *p) {
  while (*p >= 0x20 && *p != '"' && *p != '\\')
    p++;
  return p;
}

static uint8_t *text;
static size_t result;

void setup(size_t n, uint64_t seed) {
  text = renew(text, (n + 1) * sizeof *text);
  for (size_t i = 0; i < n + 1; i++)
    text[i] = i < n ? rng_text(&seed) | 0x20 : 0;
  if (n)
    text[n - 1 - n / 16] = '"';
  result = 0;
}

void run(void) { result = (size_t)(json_string_end(text) - text); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, &result, sizeof result);
  return h;
}
