// Sets one bit per row for the rows above a limit.
#include "case.h"

__attribute__((noinline)) void compare_to_bitmap(uint8_t *bits, const int32_t *column, size_t rows,
                                                 int32_t limit) {
  memset(bits, 0, (rows + 7) / 8);
  for (size_t r = 0; r < rows; r++)
    bits[r / 8] |= (uint8_t)((column[r] > limit) << (r % 8));
}

static int32_t *column;
static uint8_t *bits;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  column = renew(column, n * sizeof *column);
  for (size_t i = 0; i < n; i++)
    column[i] = rng_below(&seed, 1000);
  bits = renew(bits, ((n + 7) / 8) * sizeof *bits);
}

void run(void) { compare_to_bitmap(bits, column, len, 500); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, bits, ((len + 7) / 8) * sizeof *bits);
  return h;
}
