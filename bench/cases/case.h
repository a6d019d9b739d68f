// A case is one loop as users write it: setup() once, run() many times, digest() at the end.
#ifndef CASE_H
#define CASE_H
#include "hash.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void setup(size_t n, uint64_t seed);
void run(void);
uint64_t digest(void);

// splitmix64; any seed will do.
static inline uint64_t rng(uint64_t *state) {
  uint64_t z = *state += 0x9e3779b97f4a7c15u;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
  z = (z ^ z >> 27) * 0x94d049bb133111ebu;
  return z ^ z >> 31;
}

// Uniform in [0, bound).
static inline int rng_below(uint64_t *state, int bound) { return (int)(rng(state) % (uint64_t)bound); }

// Uniform in [-1, 1), a multiple of 2^-23.
static inline float rng_float(uint64_t *state) {
  return (float)(rng_below(state, 1 << 24) - (1 << 23)) * 0x1p-23f;
}

// One byte of ASCII prose: mostly lower case, some capitals, spaces and newlines.
static inline uint8_t rng_text(uint64_t *state) {
  int r = rng_below(state, 64);
  if (r == 0)
    return '\n';
  if (r < 11)
    return ' ';
  return (uint8_t)((r < 14 ? 'A' : 'a') + rng_below(state, 26));
}

// Replaces `old` with exactly `size` zeroed bytes; driver.c decides where they lie.
void *renew(void *old, size_t size);

// Hides a constant argument, so that no compiler can specialise the kernel for it.
static inline int opaque(int value) {
  volatile int hidden = value;
  return hidden;
}

// Largest s with s * s <= n.
static inline size_t side_of(size_t n) {
  size_t s = 0;
  while ((s + 1) * (s + 1) <= n)
    s++;
  return s;
}
#endif
