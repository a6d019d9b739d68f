// Exit with a reduction: adds up readings as far as a negative end marker.
#include "data.h"

__attribute__((noinline)) int64_t total_until_marker(const int32_t *reading, int count) {
  int64_t total = 0;
  for (int i = 0; i < count && reading[i] >= 0; i++)
    total += reading[i];
  return total;
}

static int32_t *reading;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  reading = random_int32s(n, 0, 1 << 28);
  if (n)
    reading[n - 1 - n / 20] = -1;
}

void run(void) { result = total_until_marker(reading, (int)length); }
