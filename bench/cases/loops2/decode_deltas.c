// Delta decoding: rebuilds 16-bit samples from 8-bit differences.
#include "data.h"

__attribute__((noinline)) void decode_deltas(int16_t *samples, const int8_t *deltas, size_t count,
                                             int16_t level) {
  for (size_t i = 0; i < count; i++) {
    level = (int16_t)(level + deltas[i]);
    samples[i] = level;
  }
}

static int8_t *deltas;
static int16_t *samples;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  deltas = random_bytes(n);
  samples = zeroed(n * sizeof *samples);
}

void run(void) { decode_deltas(samples, deltas, length, (int16_t)opaque(100)); }
