// The first smallest sample and its index.
#include "data.h"

__attribute__((noinline)) uint32_t q31_minimum(int32_t *smallest, const int32_t *in, uint32_t count) {
  int32_t least = INT32_MAX;
  uint32_t where = 0, index = 0;
  while (count--) {
    if (*in < least) {
      least = *in;
      where = index;
    }
    in++;
    index++;
  }
  *smallest = least;
  return where;
}

static int32_t *in, *smallest;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  in = random_bytes(n * sizeof *in);
  smallest = zeroed(sizeof *smallest);
}

void run(void) { result = q31_minimum(smallest, in, length); }
