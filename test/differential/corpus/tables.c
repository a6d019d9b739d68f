// Dynamic programming along a row, and rows behind tables of pointers.
#include "kernel.h"

// each Combine: MAX MIN
// each T: int long
// with: above[n+1]=-1000..1000 toll=-9..9 row[n+1]=-1000..1000
void carried_best_path(T *row, const T *above, const uint8_t *text, T toll, Index n) {
  for (Index j = 0; j < n; j++)
    row[j + 1] = Combine(Combine(above[j] + (text[j] & 1), above[j + 1] - toll), row[j] - toll);
}

// with: toll=0..20000000
int carried_best_path_near_overflow(int *row, const int *above, int toll, Index n) {
  int best = 0;
  for (Index j = 0; j < n; j++) {
    const int own = j % 3 == 0 ? INT32_MIN + 2 * toll : MAX(above[j], INT32_MIN + toll);
    best = MAX(best - toll, own);
    row[j] = best;
  }
  return best;
}

// with: above[n+1]=0..1000 row[n+1]=0..1000
void carried_common_subsequence(int *row, const int *above, const uint8_t *text, Index n) {
  for (Index j = 0; j < n; j++)
    row[j + 1] = text[j] % 4 == 0 ? above[j] + 1 : MAX(above[j + 1], row[j]);
}

// with: above[n+1]=0..1000 row[n+1]=0..1000
void carried_edit_distance(int *row, const int *above, const uint8_t *text, Index n) {
  for (Index j = 0; j < n; j++)
    if (text[j] % 4 == 0)
      row[j + 1] = above[j];
    else
      row[j + 1] = 1 + MIN(MIN(above[j], row[j]), above[j + 1]);
}

// with: row[n+1]=0..1000
void carried_edit_distance_in_place(int *row, const uint8_t *text, Index n) {
  int diagonal = row[0]++;
  for (Index j = 0; j < n; j++) {
    const int above = row[j + 1];
    row[j + 1] = MIN(MIN(above + 1, row[j] + 1), diagonal + (text[j] & 1));
    diagonal = above;
  }
}

// each T: float unsigned
// with: m=0..5 b[m*n] pick[m]=0..7 a[m] n=0..300
NOINLINE static void combine_rows(T *c, const T *a, const T *const *b, Index m, Index n) {
  for (Index j = 0; j < n; j++) {
    T sum = 0;
    for (Index k = 0; k < m; k++)
      sum += a[k] * b[k][j];
    c[j] = sum;
  }
}
void rows_behind_pointers_may_be_the_output(T *c, const T *a, const T *b, const int *pick, Index m, Index n) {
  const T *rows[5];
  for (Index k = 0; k < m; k++)
    rows[k] = pick[k] == 0 ? c : b + k * n;
  combine_rows(c, a, rows, m, n);
}

// with: m=0..20 a[n*m+m] x[m] pick[n]=0..40 y[n+m] n=0..40
NOINLINE static void times_vector(unsigned *y, const unsigned *const *a, const unsigned *x, Index m,
                                  Index n) {
  for (Index i = 0; i < n; i++) {
    unsigned sum = 0;
    for (Index k = 0; k < m; k++)
      sum += a[i][k] * x[k];
    y[i] = sum;
  }
}
void rows_behind_pointers_by_lane(unsigned *y, const unsigned *a, const unsigned *x, const int *pick, Index m,
                                  Index n) {
  const unsigned *rows[40];
  for (Index i = 0; i < n; i++)
    rows[i] = pick[i] == 0 ? y + i / 2 : a + i * m;
  times_vector(y, rows, x, m, n);
}

// each T: uint8_t float long
T carried_filled_gaps(T *out, const T *a, const uint8_t *valid, T last, Index n) {
  for (Index i = 0; i < n; i++) {
    if (valid[i] & 5)
      last = a[i];
    out[i] = last;
  }
  return last;
}

// each T: uint8_t unsigned
T carried_longest_run(const int *a, T step, Index n) {
  T run = 0;
  T longest = 0;
  for (Index i = 0; i < n; i++) {
    run = a[i] % 8 != 0 ? run + step : 1;
    longest = MAX(longest, run);
  }
  return longest;
}

// each T: unsigned uint8_t uint64_t
T carried_hashes_of_prefixes(T *out, const uint8_t *text, T factor, Index n) {
  T hash = 7;
  for (Index i = 0; i < n; i++) {
    out[i] = hash;
    hash = hash * factor + text[i];
  }
  return hash;
}

void carried_random_numbers(unsigned *out, unsigned state, Index n) {
  for (Index i = 0; i < n; i++)
    out[i] = state = state * 1664525 + 1013904223;
}
