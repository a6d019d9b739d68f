// Division by an invariant: each hash modulo the table's size.
#include "data.h"

__attribute__((noinline)) void bucket_of_hash(uint32_t *bucket, const uint32_t *hash, size_t count,
                                              uint32_t buckets) {
  for (size_t i = 0; i < count; i++)
    bucket[i] = hash[i] % buckets;
}

static uint32_t *bucket, *hash;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  bucket = zeroed(n * sizeof *bucket);
  hash = random_bytes(n * sizeof *hash);
}

void run(void) { bucket_of_hash(bucket, hash, length, opaque(10007)); }
