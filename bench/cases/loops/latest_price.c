// Price of the last trade that carries a given symbol.
#include "case.h"

__attribute__((noinline)) float latest_price(const int32_t *symbol, const float *price, int trades,
                                             int32_t wanted) {
  float last = 0;
  for (int t = 0; t < trades; t++)
    if (symbol[t] == wanted)
      last = price[t];
  return last;
}

static int32_t *symbol;
static float *price;
static float result;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  symbol = renew(symbol, n * sizeof *symbol);
  for (size_t i = 0; i < n; i++)
    symbol[i] = rng_below(&seed, 20);
  price = renew(price, n * sizeof *price);
  for (size_t i = 0; i < n; i++)
    price[i] = 100 + rng_float(&seed);
  result = 0;
}

void run(void) { result = latest_price(symbol, price, (int)len, 7); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, &result, sizeof result);
  return h;
}
