// Exit with stores: copies UTF-16 to bytes as far as it is ASCII.
#include "data.h"

__attribute__((noinline)) size_t narrow_ascii(char *out, const uint16_t *in, size_t count) {
  size_t i;
  for (i = 0; i < count; i++) {
    if (in[i] > 127)
      break;
    out[i] = (char)in[i];
  }
  return i;
}

static uint16_t *in;
static char *out;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  in = (uint16_t *)random_int16s(n, 32, 126);
  if (n)
    in[n - 1 - n / 20] = 0x20ac;
  out = zeroed(n);
}

void run(void) { result = narrow_ascii(out, in, length); }
