// Triangles whose rows depend on each other, and loops that pack or repeat elements.
#include "kernel.h"

// each T: float unsigned double
// with: lower[n*n] n=0..70 inexact
void triangle_forward_substitution(T *x, const T *lower, const T *b, Index n) {
  for (Index i = 0; i < n; i++) {
    T rest = b[i];
    for (Index j = 0; j < i; j++)
      rest -= lower[i * n + j] * x[j];
    x[i] = rest + lower[i * n + i];
  }
}

// each D: 0 1 2 9
// with: lower[n*n] x[n+D] n=0..70
void triangle_in_place_reading_ahead(unsigned *x, const unsigned *lower, Index n) {
  for (Index i = 0; i < n; i++) {
    for (Index j = 0; j < i; j++)
      x[i] -= lower[i * n + j] * x[j + D];
    x[i] ^= 5;
  }
}

// with: a[n*n] n=0..45
void triangle_factor_by_rows(unsigned *a, Index n) {
  for (Index row = 0; row < n; row++)
    for (Index column = 0; column <= row; column++) {
      unsigned rest = a[row * n + column];
      for (Index k = 0; k < column; k++)
        rest -= a[row * n + k] * a[column * n + k];
      a[row * n + column] = row == column ? rest | 1 : rest + a[column * n + column];
    }
}

// with: k=-20..20 x[2*n+21] n=0..70
void triangle_with_an_offset(unsigned *x, const uint8_t *wanted, int k, int n) {
  for (int i = 0; i < n; i++) {
    unsigned sum = 0;
    unsigned most = 0;
    if (wanted[i] & 3)
      for (int j = 0; j < 2 * i + k; j++) {
        sum += x[j];
        most = MAX(most, x[j] & 255);
      }
    x[2 * i + 20] = sum - most;
  }
}

// each T: uint8_t uint16_t uint32_t
// with: bits[n/sizeof(T)/8+1]
void strips_pack_comparisons(T *bits, const int *column, int limit, Index n) {
  for (Index i = 0; i < n; i++)
    bits[i / (8 * sizeof(T))] |= (T)(column[i] > limit) << i % (8 * sizeof(T));
}

// each D: 0 3 8
// with: sums[n/4+3]
void strips_sum_groups(unsigned *sums, const uint8_t *x, size_t n) {
  for (size_t i = 0; i < n; i++)
    sums[(i + D) / 4] += x[i] * ((i + D) % 4);
}

// each T: uint8_t float int16_t
// each D: 0 1 4
// with: key[8] half[n/2+3]
void repeated_elements(T *out, const T *key, const T *half, Index n) {
  for (Index i = 0; i < n; i++)
    out[i] = key[(i + D) % 4] < half[(i + D) / 2] ? key[i & 7] : half[i >> 2];
}

// with: bits[n/8+1]
void unpack_bits(uint8_t *out, const uint8_t *bits, Index n) {
  for (Index i = 0; i < n; i++)
    out[i] = bits[i >> 3] >> (i & 7) & 1;
}

// each T: float uint8_t double
// each D: 0 1 2
// with: a[3*n]
void stores_around_gaps(T *a, const T *b, Index n) {
  for (Index i = 0; i < n; i++) {
    a[3 * i + D] = b[i];
    a[3 * i + (D + 1) % 3] = a[3 * i + (D + 2) % 3];
  }
}

// with: b[n+1] gate[n]=-40..1
float work_behind_one_test(float *a, float *b, const float *c, const float *d, const int *gate, Index n) {
  float last = 0;
  for (Index i = 0; i < n; i++)
    if (gate[i] > 0) {
      if (b[i] < 0)
        a[i] = c[i];
      b[i + 1] = d[i];
    } else {
      last = (float)gate[i];
    }
  return last;
}
