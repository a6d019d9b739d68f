// Find: the first account whose balance is below a limit.
#include "data.h"

__attribute__((noinline)) int first_overdrawn(const int32_t *balance, int count, int32_t limit) {
  for (int i = 0; i < count; i++)
    if (balance[i] < limit)
      return i;
  return -1;
}

static int32_t *balance;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  balance = random_int32s(n, 0, 99999);
  if (n)
    balance[n - 1 - n / 10] = -700;
}

void run(void) { result = first_overdrawn(balance, (int)length, opaque(-500)); }
