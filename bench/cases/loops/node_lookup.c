// For each query byte, finds its slot among the 16 keys of a trie node (or -1).
#include "case.h"

struct node {
  uint8_t keys[16];
  uint32_t child[16];
};

__attribute__((noinline)) void node_lookup(int8_t *slots, const struct node *nd, const uint8_t *queries,
                                           size_t count) {
  for (size_t q = 0; q < count; q++) {
    int found = -1;
    for (int k = 0; k < 16; k++)
      if (nd->keys[k] == queries[q]) {
        found = k;
        break;
      }
    slots[q] = (int8_t)found;
  }
}

static struct node *nd;
static uint8_t *queries;
static int8_t *slots;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  nd = renew(nd, 1 * sizeof *nd);
  for (int k = 0; k < 16; k++)
    nd->keys[k] = (uint8_t)('a' + k * 7 % 26);
  queries = renew(queries, n * sizeof *queries);
  for (size_t i = 0; i < n; i++)
    queries[i] = rng_text(&seed);
  slots = renew(slots, n * sizeof *slots);
}

void run(void) { node_lookup(slots, nd, queries, len); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, slots, len * sizeof *slots);
  return h;
}
