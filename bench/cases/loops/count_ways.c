// Coin-change table: each entry adds the one a coin's value earlier, so the dependence distance varies.
#include "case.h"

__attribute__((noinline)) void count_ways(uint32_t *ways, size_t amount, const uint32_t *coin, size_t coins) {
  memset(ways, 0, (amount + 1) * sizeof *ways);
  ways[0] = 1;
  for (size_t c = 0; c < coins; c++)
    for (size_t v = coin[c]; v <= amount; v++)
      ways[v] += ways[v - coin[c]];
}

static uint32_t *coin;
static uint32_t *ways;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  coin = renew(coin, 6 * sizeof *coin);
  for (size_t i = 0; i < 6; i++)
    coin[i] = (uint32_t)((8 << i) + rng_below(&seed, 8));
  ways = renew(ways, (n + 1) * sizeof *ways);
}

void run(void) { count_ways(ways, len, coin, opaque(6)); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, ways, (len + 1) * sizeof *ways);
  return h;
}
