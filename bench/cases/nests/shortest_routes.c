// All-pairs shortest paths in place; one element of each row is both read and written.
#include "case.h"

__attribute__((noinline)) void shortest_routes(int *d, int towns) {
  for (int via = 0; via < towns; via++)
    for (int from = 0; from < towns; from++)
      for (int to = 0; to < towns; to++) {
        int detour = d[from * towns + via] + d[via * towns + to];
        d[from * towns + to] = detour < d[from * towns + to] ? detour : d[from * towns + to];
      }
}

static int *start;
static int *work;
static int len;

void setup(size_t n, uint64_t seed) {
  len = (int)side_of(n);
  start = renew(start, (size_t)(len * len) * sizeof *start);
  for (int i = 0; i < len * len; i++)
    start[i] = 1 + rng_below(&seed, 999);
  work = renew(work, (size_t)(len * len) * sizeof *work);
}

void run(void) {
  memcpy(work, start, (size_t)len * len * sizeof *work);
  shortest_routes(work, len);
}

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, work, (size_t)(len * len) * sizeof *work);
  return h;
}
