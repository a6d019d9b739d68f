// Expand: each escape code takes the next value from a side list.
#include "data.h"

__attribute__((noinline)) int patch_exceptions(int32_t *out, const int8_t *code, const int32_t *exceptions,
                                               int count) {
  int used = 0;
  for (int i = 0; i < count; i++)
    out[i] = code[i] < 0 ? exceptions[used++] : code[i];
  return used;
}

static int8_t *code;
static int32_t *exceptions, *out;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  code = random_int8s(n, -20, 60);
  exceptions = random_int32s(n, 128, 1 << 20);
  out = zeroed(n * sizeof *out);
}

void run(void) { result = patch_exceptions(out, code, exceptions, (int)length); }
