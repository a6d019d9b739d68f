// Dot product of two signed 8-bit vectors in 32 bits.
#include "data.h"

__attribute__((noinline)) int32_t embedding_similarity(const int8_t *query, const int8_t *item, size_t dims) {
  int32_t dot = 0;
  for (size_t d = 0; d < dims; d++)
    dot += query[d] * item[d];
  return dot;
}

static int8_t *query, *item;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  query = random_bytes(n);
  item = random_bytes(n);
}

void run(void) { result = embedding_similarity(query, item, length); }
