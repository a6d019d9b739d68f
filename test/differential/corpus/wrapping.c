// Counters and subscripts that wrap, or reach the end of their type.
#include "kernel.h"

// A bound equal to the start means 256 iterations.
// each T: uint8_t unsigned
// with: a[256] b[256] always
void whole_byte_range(T *a, const T *b, uint8_t start, uint8_t end) {
  uint8_t i = start;
  do
    a[i] += b[i];
  while (++i != end);
}

// each T: uint8_t int8_t
// with: a[256] b[256] n=0..257 always
void byte_counts_down(unsigned *a, const unsigned *b, T n) {
  do
    *a++ += *b++;
  while (--n);
}

// with: b[256] n=0..257 always
unsigned byte_counts_up(const unsigned *b, uint8_t n) {
  unsigned sum = 0;
  uint8_t i = 0;
  do
    sum += b[i] ^ i;
  while (i++ != n);
  return sum;
}

// with: a[256] always
void every_byte(uint16_t *a, uint16_t factor) {
  uint8_t i = 0;
  do
    a[i] = i * factor;
  while (++i);
}

// with: a[256]
void every_signed_byte(int *a, int8_t start) {
  int8_t i = start;
  do
    *a++ = (int)i;
  while (++i != start);
}

// An odd step visits every value before it returns.
// with: a[256]
unsigned byte_with_odd_step(unsigned *a, uint8_t end) {
  unsigned trips = 0;
  for (uint8_t i = 0; i != end; i += 3)
    a[trips++] += i;
  return trips;
}

// with: n=0..3 b[65536]
unsigned whole_short_range(const uint8_t *b, uint16_t n) {
  unsigned sum = 0;
  uint16_t i = n;
  do
    sum += b[i];
  while (++i != n);
  return sum;
}

// each T: uint8_t float
// with: ring[256]
void byte_index_load(T *a, const T *ring, uint8_t at, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = ring[at++];
}

// with: ring[256]
void byte_index_update(unsigned *ring, const unsigned *b, uint8_t at, Index n) {
  for (Index i = 0; i < n; i++)
    ring[(uint8_t)(at + i)] += b[i];
}

// with: ring[256]
void signed_byte_index(unsigned *a, const unsigned *ring, int8_t at, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = ring[128 + at--];
}

// with: ring[65536] back=0..150
void short_index(uint8_t *a, const uint8_t *ring, int back, Index n) {
  uint16_t at = -back;
  for (Index i = 0; i < n; i++)
    a[i] = ring[at++] + 1;
}

// with: ring[64]
void masked_index(unsigned *ring, const unsigned *b, unsigned at, Index n) {
  for (Index i = 0; i < n; i++)
    ring[(at + i) & 63] ^= b[i];
}

// with: back=0..150 n=0..1100 hosted
NOINLINE void copy(uint8_t *to, const uint8_t *ring, uint32_t at, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    to[i] = ring[at + i] + 1;
}
void word_index(uint8_t *a, const uint8_t *b, uint32_t back, uint32_t n) {
  static uint8_t *ring;
  if (!ring)
    ring = mmap(NULL, (size_t)1 << 32, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
                -1, 0);
  for (volatile uint32_t i = 0; i < n; i++)
    ring[i - back] = b[i];
  copy(a, ring, -back, n);
}

// each T: uint32_t int32_t
// each D: 0 0x80000000u
// with: back=0..150
void extended_after_wrapping(int64_t *a, uint32_t back, uint32_t n) {
  for (uint32_t i = D - back; i != D - back + n; i++)
    *a++ = (T)i;
}

// with: gap=0..3
void up_to_the_largest_int(int64_t *a, int gap, int n) {
  for (int i = INT32_MAX - gap - n; i < INT32_MAX - gap; i++)
    *a++ = i;
}

// with: gap=0..3
void down_to_the_smallest_int(int64_t *a, int gap, int n) {
  for (int i = INT32_MIN + gap + n; i > INT32_MIN + gap; i--)
    *a++ = i;
}

// each T: uint32_t uint64_t
// with: gap=0..3
void up_to_all_ones(T *a, T gap, T n) {
  for (T i = ~gap - n; i < ~gap; i++)
    *a++ ^= i;
}

// with: k=0..150
void both_extensions(int64_t *a, int k, int n) {
  for (int i = -k; i < n - k; i++)
    *a++ = (int64_t)i + (uint32_t)i + ((unsigned)i < 5u);
}

// The index is below zero, as an unsigned number, only where it is not used.
// with: k=0..20
void index_wraps_when_unused(unsigned *a, const unsigned *b, unsigned k, unsigned n) {
  for (unsigned i = 0; i < n; i++)
    if (i >= k)
      a[i] = b[i - k];
}
