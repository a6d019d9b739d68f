// Writes two hex digits per byte through a 16-entry constant table.
#include "case.h"

__attribute__((noinline)) void hex_encode(char *hex, const uint8_t *bytes, size_t size) {
  static const char digit[] = "0123456789abcdef";
  for (size_t i = 0; i < size; i++) {
    hex[2 * i] = digit[bytes[i] >> 4];
    hex[2 * i + 1] = digit[bytes[i] & 15];
  }
}

static uint8_t *bytes;
static char *hex;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  bytes = renew(bytes, n * sizeof *bytes);
  for (size_t i = 0; i < n; i++)
    bytes[i] = (uint8_t)rng(&seed);
  hex = renew(hex, 2 * n * sizeof *hex);
}

void run(void) { hex_encode(hex, bytes, len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, hex, 2 * len * sizeof *hex);
  return h;
}
