// Integer argmin, not strict: the last of the lowest offers.
#include "data.h"

__attribute__((noinline)) int last_cheapest(const int32_t *price, int count) {
  int best = 0;
  for (int i = 1; i < count; i++)
    if (price[i] <= price[best])
      best = i;
  return best;
}

static int32_t *price;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  price = random_int32s(n, 100, 5000);
}

void run(void) { result = last_cheapest(price, (int)length); }
