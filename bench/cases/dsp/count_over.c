// Counts ADC readings above a limit.
#include "case.h"

__attribute__((noinline)) int count_over(const uint16_t *adc, int count, uint16_t limit) {
  int over = 0;
  for (int i = 0; i < count; i++)
    over += adc[i] > limit;
  return over;
}

static uint16_t *adc;
static int result;
static int len;

void setup(size_t n, uint64_t seed) {
  len = (int)n;
  adc = renew(adc, (size_t)(len) * sizeof *adc);
  for (int i = 0; i < len; i++)
    adc[i] = (uint16_t)rng_below(&seed, 4096);
}

void run(void) { result = count_over(adc, len, (uint16_t)opaque(3000)); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, &result, sizeof result);
  return h;
}
