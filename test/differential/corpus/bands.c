// Nests whose dependences allow, or forbid, swapping, jamming and distributing their loops.
#include "kernel.h"

// The cell read lies D rows and E columns from the cell written.
// each D: -1 -1 -1 0 0 1 1 1 -1 -2 1 -1
// each E: -1 0 1 -1 1 -1 0 1 2 1 -2 -2
// each T: unsigned float uint8_t double
// with: m=0..9 a[(m+4)*(n+4)] n=0..140
void band_in_each_direction(T *a, Index m, Index n) {
  for (Index i = 0; i < m; i++)
    for (Index j = 0; j < n; j++)
      a[(i + 2) * (n + 4) + j + 2] = a[(i + 2 + D) * (n + 4) + j + 2 + E] * 3 + 1;
}

// each D: 0 1 2 0 2
// each E: 0 0 0 2 2
// with: m=0..9 a[(m+2)*(n+2)] b[m] n=0..140
void band_going_down(unsigned *a, const unsigned *b, long m, long n) {
  for (long i = m - 1; i >= 0; i--)
    for (long j = 0; j < n; j++)
      a[(i + 1) * (n + 2) + j + 1] += a[(i + D) * (n + 2) + j + E] ^ b[i];
}

// with: m=0..9 rows=0..3 columns=0..7 a[(m+3)*(n+7)] n=0..140
void band_at_an_unknown_distance(unsigned *a, Index m, Index rows, Index columns, Index n) {
  for (Index i = 0; i < m; i++)
    for (Index j = 0; j < n; j++)
      a[(i + 1) * (n + 7) + j + 3] = a[(i + rows) * (n + 7) + j + columns] * 5 + i;
}

// each T: float unsigned
// with: m=0..11 a[m*n] n=0..140
void band_relaxed_in_place(T *a, int m, int n) {
  for (int i = 1; i < m - 1; i++)
    for (int j = 1; j < n - 1; j++)
      a[i * n + j] = a[(i - 1) * n + j + 1] + a[i * n + j - 1] - a[i * n + j + 1] + a[(i + 1) * n + j - 1];
}

// with: m=0..11 cost[(m+1)*(n+1)] a[m] n=0..140
void band_edit_distance(unsigned *cost, const uint8_t *a, const uint8_t *b, Index m, Index n) {
  for (Index i = 0; i < m; i++)
    for (Index j = 0; j < n; j++) {
      const unsigned gap = MIN(cost[i * (n + 1) + j + 1], cost[(i + 1) * (n + 1) + j]) + 1;
      const unsigned swap = cost[i * (n + 1) + j] + (a[i] != b[j]);
      cost[(i + 1) * (n + 1) + j + 1] = MIN(gap, swap);
    }
}

// The last column of a row is the first of the next, or further in.
// with: m=0..9 pitch=MAX(n-3,0)..n+1 a[m*pitch+n] n=0..140
void band_rows_run_together(unsigned *a, Index m, Index pitch, Index n) {
  for (Index j = 0; j < n; j++)
    for (Index i = 0; i < m; i++)
      a[i * pitch + j] = a[i * pitch + j] * 3 + j;
}

// each T: float unsigned
// with: m=0..7 k=0..6 c[m*n] a[m*k] b[k*n] n=0..70
void band_product_by_columns(T *c, const T *a, const T *b, Index m, Index k, Index n) {
  for (Index j = 0; j < n; j++)
    for (Index p = 0; p < k; p++)
      for (Index i = 0; i < m; i++)
        c[i * n + j] += a[i * k + p] * b[p * n + j];
}

// Three blocks of one matrix, which may or may not meet.
// each T: double unsigned
// with: m=0..6 down=0..6 across=0..n a[(m+6)*(2*n+6)] n=0..70
NOINLINE void subtract_product(T *c, const T *a, const T *b, int m, int n, int pitch) {
  for (int i = 0; i < m; i++)
    for (int p = 0; p < m; p++)
      for (int j = 0; j < n; j++)
        c[i * pitch + j] -= a[i * pitch + p] * b[p * pitch + j];
}
void band_blocks(T *a, int m, int down, int across, int n) {
  const int pitch = 2 * n + 6, row = down * pitch;
  subtract_product(a + row + across, a + row, a + across, m, n, pitch);
}

// each T: float unsigned
// with: m=0..9 a[m*n] x[m] y[m] n=0..140
void band_both_products(T *y, T *z, const T *a, const T *x, const T *w, Index m, Index n) {
  for (Index i = 0; i < m; i++) {
    y[i] = 0;
    for (Index j = 0; j < n; j++) {
      y[i] += a[i * n + j] * w[j];
      z[j] += a[i * n + j] * x[i];
    }
  }
}

// The first inner loop reads what the second wrote a row earlier, in the same row, or will write.
// each D: 0 1 2
// with: m=0..9 a[m*n] b[(m+2)*n] first[m] n=0..140
void band_two_inner_loops(unsigned *a, unsigned *b, unsigned *first, Index m, Index n) {
  for (Index i = 0; i < m; i++) {
    first[i] = first[i] * 3 + 1;
    for (Index j = 0; j < n; j++)
      a[i * n + j] = b[(i + D) * n + j] + first[i];
    for (Index j = 0; j < n; j++)
      b[(i + 1) * n + j] = a[i * n + j] * 7;
  }
}

// with: m=0..9 a[m*(n+1)] total[m+1] n=0..140
void band_rows_feed_each_other(unsigned *a, unsigned *total, Index m, Index n) {
  for (Index i = 0; i < m; i++) {
    a[i * (n + 1)] = total[i];
    for (Index j = 0; j < n; j++)
      a[i * (n + 1) + j + 1] += a[i * (n + 1) + j] * 3;
    total[i + 1] = a[i * (n + 1) + n];
  }
}

// with: a[n*n] n=0..24
void band_with_its_transpose(unsigned *a, Index n) {
  for (Index i = 0; i < n; i++)
    for (Index j = 0; j < n; j++)
      a[i * n + j] += a[j * n + i] * 3;
}

// The fixed cell lies inside the range that is walked, or just beyond it.
// each T: unsigned float
// with: at=0..n+2 a[n+3]
void cells_fixed(T *a, T *b, Index at, Index n) {
  for (Index i = 0; i < n; i++) {
    a[at] += b[i];
    b[i] = a[i] + 1;
  }
}

// The cell exists only if some iteration reaches it.
// with: size=0..1 cell[size]
void cells_under_a_condition(unsigned *__restrict cell, const unsigned *b, Index size, Index n) {
  for (Index i = 0; i < n; i++)
    if (b[i] % 2 < size)
      *cell += b[i];
}

// with: m=0..5 a[m*(n+1)] n=0..300
void cells_store_feeds_the_next_load(uint8_t *a, uint8_t *b, Index m, Index n) {
  for (Index i = 0; i < m; i++)
    for (Index j = 0; j < n; j++) {
      const uint8_t left = a[i * (n + 1) + j];
      a[i * (n + 1) + j + 1] += left;
      b[j] ^= left;
    }
}

// Swapped, the inner loop stays on one cell of each row of totals.
// each T: float uint8_t unsigned double
// with: m=0..9 a[m*n] n=0..140
void cells_of_column_totals(T *sums, T *peaks, const T *a, Index m, Index n) {
  for (Index i = 0; i < m; i++)
    for (Index j = 0; j < n; j++) {
      sums[j] += a[i * n + j];
      peaks[j] = MAX(peaks[j], a[i * n + j]);
    }
}

// The second store may replace what the first left for the next iteration.
// each T: float uint16_t unsigned
// each D: 0 0 1
// with: a[n+1] b[n+1]
void cells_forwarded_past_a_store(T *a, T *b, const T *c, Index n) {
  for (Index i = 0; i < n; i++) {
    a[i + 1] = a[i] * 3 + c[i];
    b[i + D] -= c[i];
  }
}

// The cell of each row is among the elements of some other row, or of its own.
// each T: float unsigned
// with: m=0..6 a[m*n+m] n=0..140
void cells_among_the_rows(T *a, Index m, Index n) {
  for (Index i = 0; i < m; i++)
    for (Index j = 0; j < n; j++)
      a[i * n + j] -= a[i] * 3;
}

// Whether a subscript wraps depends on a counter, so no test before the nest can tell.
// with: m=0..9 in[m] out[n*m] n=0..24
struct Job {
  unsigned count;
  const unsigned *in;
  unsigned *out;
};
NOINLINE void fill_later_rows(struct Job *job, unsigned m) {
  for (long i = 0; i != job->count; i++)
    for (unsigned j = i + 1; j < job->count; j++)
      for (const unsigned *p = job->in; p < job->in + m; p++)
        job->out[j * m + (p - job->in)] = 1;
}
void assumption_varies_in_the_nest(unsigned *out, const unsigned *in, unsigned m, unsigned n) {
  struct Job job = {n, in, out};
  fill_later_rows(&job, m);
}

// That the arrays stay apart within one plane says nothing of the planes together.
// with: a[9*n] b[9*n] n=0..140
void planes_without_gaps(unsigned *a, const unsigned *b, long n) {
  for (long p = 0; p < n; p++)
#pragma nounroll
    for (long y = 0; y < 3; y++)
#pragma nounroll
      for (long x = 0; x < 3; x++)
        a[p * 9 + y * 3 + x] = b[p * 9 + y * 3 + x] * 3 + 1;
}

// Each row is swept both ways. With a short pitch, the backward sweep starts in the next row.
// each T: float unsigned
// with: m=0..9 pitch=MAX(n-2,0)..n+1 a[m*pitch+n] n=0..140
void band_there_and_back(T *a, Index m, Index pitch, Index n) {
  for (Index i = 0; i < m; i++) {
    for (Index j = 1; j < n; j++)
      a[i * pitch + j] += a[i * pitch + j - 1];
    for (long j = (long)n - 2; j >= 0; j--)
      a[i * pitch + j] -= a[i * pitch + j + 1];
  }
}

// each T: float unsigned
// with: m=0..9 a[m*n] n=0..140
void band_there_and_back_in_full_rows(T *a, int m, int n) {
  for (int i = 0; i < m; i++) {
    for (int j = 1; j < n; j++)
      a[i * n + j] += a[i * n + j - 1];
    for (int j = n - 2; j >= 0; j--)
      a[i * n + j] -= a[i * n + j + 1];
  }
}
