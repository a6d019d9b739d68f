// Loops whose range is worth cutting: at its edges, or where two accesses cross.
#include "kernel.h"

// each T: uint8_t float unsigned
// each D: 1 2 9
void edges_clamped(T *a, const T *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] = b[MAX(i - D, 0)] - b[MIN(i + D, n - 1)];
}

// with: reach=0..40
void edges_of_unknown_length(unsigned *a, const unsigned *b, Index reach, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = (i >= reach ? b[i - reach] : 7) + (i + reach < n ? b[i + reach] : 9);
}

// with: shift=-150..150
void edges_shifted_either_way(float *a, const float *b, long shift, long n) {
  for (long i = 0; i < n; i++) {
    const long from = i + shift;
    a[i] = b[from < 0 ? 0 : from >= n ? n - 1 : from];
  }
}

// each T: int16_t double
void edges_periodic(T *a, const T *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = b[i == 0 ? n - 1 : i - 1] + b[i == n - 1 ? 0 : i + 1];
}

// with: n=3..70000
void edges_mirrored(unsigned *a, const unsigned *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] = b[abs(i - 2)] + b[i + 2 < n ? i + 2 : 2 * n - 4 - i];
}

unsigned edges_going_down(unsigned *a, long n) {
  unsigned sum = 0;
  for (long i = n - 1; i >= 0; i--) {
    sum += i < 3 ? 1 : a[i - 3];
    a[i] = i > n - 3 ? sum : 5;
  }
  return sum;
}

// each D: 2 3
void edges_with_a_step(unsigned *a, const unsigned *b, int n) {
  for (int i = 0; i < n; i += D)
    a[i] = b[MAX(i - 5, 0)] + b[MIN(i + 4, n - 1)];
}

// with: m=0..7 a[m*n] b[m*n] n=0..140
void edges_of_an_image(float *a, const float *b, int m, int n) {
  for (int y = 0; y < m; y++)
    for (int x = 0; x < n; x++)
      if (y == 0 || x == 0 || y == m - 1 || x == n - 1)
        a[y * n + x] = 0;
      else
        a[y * n + x] = b[(y - 1) * n + x - 1] - b[(y + 1) * n + x + 1];
}

// with: radius=0..5 n=0..300
void edges_of_a_padded_window(unsigned *a, const unsigned *b, int radius, int n) {
  for (int i = 0; i < n; i++) {
    unsigned sum = 0;
    for (int t = -radius; t <= radius; t++)
      if (i + t >= 0 && i + t < n)
        sum = sum * 3 + b[i + t];
    a[i] = sum;
  }
}

// The test turns twice, since the narrow value wraps.
// each T: uint8_t int8_t
void edges_test_wraps(unsigned *a, T start, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] += (T)(start + i) < 3 ? 1 : 2;
}

// each T: uint8_t float unsigned double
void crossing_in_the_middle(T *a, const T *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = a[n - 1 - i] + b[i];
}

// with: end=MAX(n-1,0)..2*n+3 a[MAX(n,end+1)] n=0..1100
void crossing_anywhere(unsigned *a, Index end, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] += a[end - i] * 3;
}

// each T: float uint16_t
// with: at=0..n+5 a[MAX(n,at+1)]
void crossing_a_fixed_cell(T *a, const T *b, Index at, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = a[at] + b[i];
}

// with: at=0..n+5 a[MAX(n,at+1)]
void crossing_going_down(unsigned *a, long at, long n) {
  for (long i = n - 1; i >= 0; i--)
    a[i] = a[i] * 5 + a[at];
}

// each D: 2 3
// with: ahead=0..150 a[D*n+ahead] n=0..1100
void crossing_when_overtaken(unsigned *a, Index ahead, Index n) {
  for (Index i = 0; i < n; i++)
    a[D * i] = a[i + ahead] * 3 + 1;
}

// Both accesses store, and the value that is carried must pass through each piece.
unsigned crossing_stores(unsigned *a, const unsigned *b, Index n) {
  unsigned sum = 0;
  for (Index i = 0; i < n; i++) {
    sum += a[i];
    a[i] = b[i];
    a[n - 1 - i] ^= 1;
  }
  return sum;
}

// each D: 1 2 5
void edges_of_a_ring(unsigned *out, const unsigned *a, Index n) {
  for (Index i = 0; i < n; i++)
    out[i] = a[(i + D * n - D) % n] - 3 * a[(i + n - 1) % n] + 5 * a[(i + D) % n];
}

// with: a[128] n=0..300
void edges_of_a_fixed_ring(unsigned *out, const unsigned *a, unsigned n) {
  for (unsigned i = 0; i < 128 && n >= 128; i++)
    out[i] = a[(i - 1) & 127] - 3 * a[(i + 2) % 128] + a[(i + 99) % 100];
}

// each T: unsigned uint8_t
// with: m=1..4 radius=0..3 out[m*n] a[m*n] n=0..300
void edges_clamped_in_two_directions(T *out, const T *a, int radius, int m, int n) {
  for (int y = 0; y < m; y++)
    for (int x = 0; x < n; x++) {
      unsigned sum = 0;
      for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++)
          sum = sum * 3 + a[MIN(MAX(y + dy, 0), m - 1) * n + (x + dx < n ? MAX(x + dx, 0) : n - 1)];
      out[y * n + x] = sum;
    }
}

// with: radius=0..6 n=0..300
void edges_skipped_outside(unsigned *out, const unsigned *a, int radius, int n) {
  for (int x = 0; x < n; x++) {
    unsigned sum = 0;
    for (int dx = -radius; dx <= radius; dx++)
      if ((unsigned)(x + dx) < (unsigned)n)
        sum = sum * 3 + a[x + dx];
    out[x] = sum;
  }
}

// with: taps=0..12 tap[taps] n=0..300
void edges_of_a_causal_filter(unsigned *y, const unsigned *x, const unsigned *tap, Index taps, Index n) {
  for (Index i = 0; i < n; i++) {
    unsigned sum = 0;
    for (Index k = 0; k < taps && k <= i; k++)
      sum = sum * 3 + tap[k] * x[i - k];
    y[i] = sum;
  }
}

// with: low=0..9 high=0..40 table[low+high+1] index[n]=-100..100
void clamped_into_a_table(int *out, const int *table, const int *index, int low, int high, Index n) {
  for (Index i = 0; i < n; i++)
    out[i] = table[MAX(low, MIN(index[i], low + high))];
}
