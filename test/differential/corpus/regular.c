// Loops that become regular once they are rolled up again, cut where an index wraps, or blocked.
#include "kernel.h"

// each T: float uint8_t uint64_t
// each D: 0 0 1
// with: a[n+4] b[n+4]
void rolled_three(T *a, const T *b, T scale, Index n) {
  for (Index i = 0; i < n; i += 3) {
    a[i] += scale * b[i + D];
    a[i + 1] += scale * b[i + 1 + D];
    a[i + 2] += scale * b[i + 2 + D];
  }
}

// each D: 0 1 2
// with: a[n+4]
void rolled_in_place(float *a, Index n) {
  for (Index i = 0; i < n; i += 2) {
    a[i] = a[i + D] * a[i + 1];
    a[i + 1] = a[i + 1 + D] * a[i + 2];
  }
}

// with: a[n+2] b[n+2]
void rolled_backward(unsigned *a, const unsigned *b, Index n) {
  for (Index i = 0; i < n; i += 2) {
    a[i + 1] = a[i] + b[i + 1];
    a[i] = a[i + 1] + b[i];
  }
}

// with: a[n+4]
float rolled_sum(const float *a, Index n) {
  float sum = 0;
  for (Index i = 0; i < n; i += 4)
    sum = sum + a[i] + a[i + 1] + a[i + 2] + a[i + 3];
  return sum;
}

// each Index: int unsigned long size_t
// with: key[period] period=1..70
void laps_of_key(uint8_t *text, const uint8_t *key, Index period, Index n) {
  for (Index i = 0; i < n; i++)
    text[i] ^= key[i % period];
}

// each Index: int unsigned long size_t
// with: ring[size] size=1..150 head=0..400
void laps_into_ring(float *ring, const float *in, Index size, Index head, Index n) {
  for (Index i = 0; i < n; i++)
    ring[(head + i) % size] += in[i];
}

// each Index: int unsigned long size_t
// with: ring[128] head=0..400
unsigned laps_by_mask(const unsigned *ring, const unsigned *weights, Index head, Index n) {
  unsigned sum = 0;
  for (Index i = 0; i < n; i++)
    sum += ring[(head + i) & 127] * weights[i];
  return sum;
}

// each Index: int unsigned long size_t
// with: ring[size] size=1..150 head=0..size-1
Index laps_by_test(short *out, const short *ring, Index size, Index head, Index n) {
  for (Index i = 0; i < n; i++) {
    out[i] = ring[head];
    if (++head == size)
      head = 0;
  }
  return head;
}

// each T: float double unsigned
// each Index: int size_t long
// with: c[m*n] a[m*depth] b[depth*n] m=0..11 depth=1..270 n=0..45
void product_by_cells(T *c, const T *a, const T *b, Index m, Index depth, Index n) {
  for (Index i = 0; i < m; i++)
    for (Index j = 0; j < n; j++)
      for (Index k = 0; k < depth; k++)
        c[i * n + j] += a[i * depth + k] * b[k * n + j];
}

// each T: float double unsigned
// each Index: int size_t long
// with: c[m*n] a[m*depth] b[depth*n] m=120..270 depth=0..5 n=0..45
void product_by_rows(T *c, const T *a, const T *b, Index m, Index depth, Index n) {
  for (Index i = 0; i < m; i++)
    for (Index k = 0; k < depth; k++)
      for (Index j = 0; j < n; j++)
        c[i * n + j] += a[i * depth + k] * b[k * n + j];
}

// with: c[m*n] a[m*m] m=0..20 n=0..45
void product_in_place(float *c, const float *a, Index m, Index n) {
  for (Index i = 0; i < m; i++)
    for (Index j = 0; j < n; j++)
      for (Index k = 0; k < m; k++)
        c[i * n + j] += a[i * m + k] * c[k * n + j];
}

// each T: int16_t int8_t uint16_t int32_t
uint64_t sum_of_squares(const T *a, Index n) {
  uint64_t sum = 0;
  for (Index i = 0; i < n; i++)
    sum += (unsigned)a[i] * (unsigned)a[i];
  return sum;
}
