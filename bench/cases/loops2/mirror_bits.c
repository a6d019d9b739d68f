// Small constant table: reverses the bits of each byte, a nibble at a time.
#include "data.h"

__attribute__((noinline)) void mirror_bits(uint8_t *out, const uint8_t *in, size_t size) {
  static const uint8_t mirrored[16] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
  for (size_t i = 0; i < size; i++)
    out[i] = (uint8_t)(mirrored[in[i] & 15] << 4 | mirrored[in[i] >> 4]);
}

static uint8_t *in, *out;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  in = random_bytes(n);
  out = zeroed(n);
}

void run(void) { mirror_bits(out, in, length); }
