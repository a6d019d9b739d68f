// Small fixed array: counts the addresses that hit one of a cache set's eight tags.
#include "data.h"

static int way_of(const int32_t tags[8], int32_t tag) {
  for (int way = 0; way < 8; way++)
    if (tags[way] == tag)
      return way;
  return -1;
}

__attribute__((noinline)) void cache_ways(int *hits, const int32_t *tags, const int32_t *address, int count) {
  for (int i = 0; i < count; i++) {
    int way = way_of(tags, address[i] >> 6);
    if (way >= 0)
      hits[way]++;
  }
}

static int32_t *tags, *address;
static int *hits;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  tags = random_int32s(8, 0, 11);
  address = random_int32s(n, 0, 767);
  hits = zeroed(8 * sizeof *hits);
}

void run(void) { cache_ways(hits, tags, address, (int)length); }
