// Loops short enough to unroll fully, by their exact count or by an upper bound.
#include "kernel.h"

// each D: 2 3 4 5 6 7 8
// each T: unsigned float uint8_t
// with: a[D+1] b[D]
T short_exact_count(T *a, const T *b, T previous) {
  for (Index i = 0; i < D; i++) {
    const T current = b[i];
    a[i + 1] = a[i] + previous;
    previous = current;
  }
  return previous;
}

// each D: 2 3 4 5 6 7 8
// with: a[MIN(n,D)] n=0..12
unsigned short_upper_bound(unsigned *a, unsigned sum, Index n) {
  for (Index i = 0; i < MIN(n, D); i++)
    a[i] = sum -= a[i];
  return sum;
}

// each D: 2 3 4 5 6 7 8
// with: a[D] b[D]
int short_with_side_exits(unsigned *a, const unsigned *b) {
  for (int i = 0; i < D; i++) {
    if (b[i] % 8 == 1)
      return i;
    a[i] += b[i];
    if (a[i] % 8 == 2)
      break;
  }
  return -1;
}

// each D: 2 3 4 5 6 7 8
// with: a[D]
unsigned short_all_or_nothing(unsigned *a, uint8_t start, bool run) {
  unsigned trips = 0;
  for (uint8_t i = start; i != (uint8_t)(start + (run ? D : 0)); i++)
    a[trips++] += i;
  return trips;
}

// each D: 2 3 4 5 6 7 8
// with: a[D*D]
void short_triangle(unsigned *a) {
  for (int i = 0; i < D; i++)
    for (int j = i; j-- > 0;)
      a[i * D + j] += a[j * D + i] * i;
}

// each D: 2 3 4 5 6 7 8
// with: a[n+D] n=0..300
void short_outer_loop(unsigned *a, Index n) {
  for (int pass = 0; pass < D; pass++)
    for (Index i = 0; i < n; i++)
      a[i + pass] += a[i] >> pass;
}
