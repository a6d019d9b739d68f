// The first smallest sample and its index.
#include "data.h"

__attribute__((noinline)) uint32_t q7_minimum(int8_t *smallest, const int8_t *in, uint32_t size) {
  int8_t least = INT8_MAX;
  uint32_t where = 0;
  uint32_t count = size;
  while (count--) {
    int8_t x = *in++;
    if (x < least) {
      least = x;
      where = size - count - 1;
    }
  }
  *smallest = least;
  return where;
}

static int8_t *in, *smallest;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  in = random_bytes(n);
  smallest = zeroed(1);
}

void run(void) { result = q7_minimum(smallest, in, length); }
