// Node splitting: stores an element, then reads its neighbour, which the next iteration overwrites.
#include "data.h"

__attribute__((noinline)) void refresh_and_gap(int32_t *level, int32_t *gap, const int32_t *fresh,
                                               int count) {
  for (int i = 0; i < count; i++) {
    level[i] = (fresh[i] + gap[i]) >> 1;
    gap[i] = (level[i + 1] - level[i]) >> 1;
  }
}

static int32_t *level, *gap, *fresh;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  level = random_int32s(n + 1, 0, 9999);
  gap = random_int32s(n, 0, 9999);
  fresh = random_int32s(n, 0, 9999);
}

void run(void) { refresh_and_gap(level, gap, fresh, (int)length); }
