// 32-bit offsets that might wrap: averages two regions of one heap into a third.
#include "data.h"

__attribute__((noinline)) void average_in_heap(uint8_t *heap, uint32_t to, uint32_t left, uint32_t right,
                                               uint32_t size) {
  for (uint32_t i = 0; i < size; i++)
    heap[to + i] = (uint8_t)((heap[left + i] + heap[right + i] + 1) / 2);
}

static uint8_t *heap;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  heap = random_bytes(3 * n);
}

void run(void) { average_in_heap(heap, length, opaque(0), 2 * length, length); }
