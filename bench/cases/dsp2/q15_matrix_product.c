// Matrix product, walking a row and a column; n counts the elements of a square.
#include "data.h"
#include "saturate.h"

__attribute__((noinline)) void q15_matrix_product(int16_t *out, const int16_t *a, const int16_t *b,
                                                  uint32_t rows, uint32_t inner, uint32_t columns) {
  while (rows--) {
    for (uint32_t column = 0; column < columns; column++) {
      const int16_t *across = a;
      const int16_t *down = b + column;
      int32_t acc = 0;
      uint32_t left = inner;
      while (left--) {
        acc += *across++ * *down;
        down += columns;
      }
      *out++ = (int16_t)SSAT(acc >> 15, 16);
    }
    a += inner;
  }
}

static int16_t *a, *b, *out;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  const size_t cells = (size_t)side * side;
  a = random_int16s(cells, -2000, 2000);
  b = random_int16s(cells, -2000, 2000);
  out = zeroed(cells * sizeof *out);
}

void run(void) { q15_matrix_product(out, a, b, side, side, side); }
