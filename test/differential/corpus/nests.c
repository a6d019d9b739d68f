// Loops within loops.
#include "kernel.h"

// each T: uint8_t float
// with: m=0..5 pitch=0..n+3 a[(m-1)*pitch+n] b[m*n] n=0..300
void rows_with_a_pitch(T *a, const T *b, Index m, Index pitch, Index n) {
  for (Index y = 0; y < m; y++)
    for (Index x = 0; x < n; x++)
      a[y * pitch + x] += b[y * n + x];
}

// with: m=0..5 pitch=-n-2..n+2 a[spanned(pitch,m)+n] n=0..300
void rows_may_run_backwards(unsigned *a, int m, int pitch, int n) {
  for (int y = 0; y < m; y++) {
    unsigned *row = a + origin(pitch, m) + y * pitch;
    for (int x = 0; x < n; x++)
      row[x] = row[x] * 3 + y;
  }
}

// each T: float double unsigned
// with: taps=0..9 x[n+taps-1] tap[taps] n=0..1100
void filter(T *y, const T *x, const T *tap, Index taps, Index n) {
  for (Index i = 0; i < n; i++) {
    T sum = 0;
    for (Index t = 0; t < taps; t++)
      sum += tap[t] * x[i + t];
    y[i] = sum;
  }
}

// with: taps=0..9 x[n+taps-1] tap[taps] n=0..1100
void filter_with_pointers(int16_t *y, const int16_t *x, const int16_t *tap, size_t taps, size_t n) {
  while (n--) {
    unsigned sum = 1 << 14;
    const int16_t *sample = x++;
    for (const int16_t *p = tap; p != tap + taps;)
      sum += *p++ * *sample++;
    *y++ = (int)sum >> 15;
  }
}

// each T: float unsigned double
// with: m=0..3 k=0..6 c[m*n] a[m*k] b[k*n] n=0..300
void product_in_memory(T *c, const T *a, const T *b, Index m, Index k, Index n) {
  for (Index i = 0; i < m; i++)
    for (Index j = 0; j < n; j++) {
      c[i * n + j] = 0;
      for (Index p = 0; p < k; p++)
        c[i * n + j] += a[i * k + p] * b[p * n + j];
    }
}

// with: c[n*n] a[n*n] b[n*n] n=0..20
void square_product(float *c, const float *a, const float *b, Index n) {
  for (Index i = 0; i < n; i++)
    for (Index j = 0; j < n; j++) {
      float sum = c[i * n + j];
      for (Index p = 0; p < n; p++)
        sum += a[i * n + p] * b[p * n + j];
      c[i * n + j] = sum;
    }
}

// with: m=0..3 k=0..6 c[m*n] a[m*k] b[k*n] n=0..300
void streaming_product(float *c, const float *a, const float *b, Index m, Index k, Index n) {
  for (Index i = 0; i < m; i++)
    for (Index p = 0; p < k; p++)
      for (Index j = 0; j < n; j++)
        c[i * n + j] += a[i * k + p] * b[p * n + j];
}

// each T: float uint8_t
// with: m=0..7 b[m*n] n=0..300
void column_extremes(T *a, const T *b, Index m, Index n) {
  for (Index x = 0; x < n; x++)
    for (Index y = 0; y < m; y++)
      if (b[y * n + x] > a[x])
        a[x] = b[y * n + x];
}

// with: m=0..9 matrix[n*m] x[m] n=0..300
void row_sums(double *y, const double *matrix, const double *x, Index m, Index n) {
  for (Index i = 0; i < n; i++)
    for (Index j = 0; j < m; j++)
      y[i] += matrix[i * m + j] * x[j];
}

// A float sum through both loops has one order.
// each T: float unsigned
// with: m=0..7 b[m*n] n=0..300
T sum_through_both_loops(const T *b, Index m, Index n) {
  T sum = 0;
  for (Index x = 0; x < n; x++)
    for (Index y = 0; y < m; y++)
      sum += b[y * n + x];
  return sum;
}

// with: m=0..7 b[m*n] n=0..300
unsigned largest_column_sum(const uint8_t *b, Index m, Index n) {
  unsigned largest = 0;
  for (Index x = 0; x < n; x++) {
    unsigned sum = 0;
    for (Index y = 0; y < m; y++)
      sum += b[y * n + x];
    largest = MAX(largest, sum);
  }
  return largest;
}

// with: m=0..7 b[m*n] n=0..300
long last_match_in_a_nest(const int *b, Index m, Index n) {
  long last = -1;
  for (Index x = 0; x < n; x++)
    for (Index y = 0; y < m; y++)
      if (b[y * n + x] > 1)
        last = y * n + x;
  return last;
}

// each T: uint8_t float
// with: m=0..9 a[m*n] b[m*n] n=0..300
void transpose(T *a, const T *b, Index m, Index n) {
  for (Index i = 0; i < n; i++)
    for (Index j = 0; j < m; j++)
      a[j * n + i] = b[i * m + j];
}

// with: a[n*n] n=0..40
void transpose_in_place(unsigned *a, Index n) {
  for (Index i = 0; i < n; i++)
    for (Index j = 0; j < i; j++) {
      const unsigned old = a[i * n + j];
      a[i * n + j] = a[j * n + i];
      a[j * n + i] = old;
    }
}

// Each reads the element D columns and E rows away; the outer loop runs along a row.
// each D: -1 -1 -1 0 0 1 1 1 -4 -8 4
// each E: -1 0 1 -1 1 -1 0 1 1 1 -1
// with: m=0..5 a[(m+2)*(n+16)] n=0..300
void neighbour_by_columns(unsigned *a, long m, long n) {
  const long pitch = n + 16;
  for (long x = 8; x < n + 8; x++)
    for (long y = 1; y <= m; y++)
      a[y * pitch + x] += 3 * a[(y + E) * pitch + x + D];
}

// each D: -1 0 1 -3
// each E: -1 -1 -1 0
// with: m=0..5 a[(m+1)*160] n=0..140
void neighbour_by_rows(unsigned *a, int m, int n) {
  unsigned (*cell)[160] = (unsigned (*)[160])a;
  for (int y = 1; y <= m; y++)
    for (int x = 3; x < n + 3; x++)
      cell[y][x] += 3 * cell[y + E][x + D];
}

// Rows longer than the pitch run into each other.
// with: m=0..5 pitch=0..20 a[m*pitch+n] n=0..300
void columns_overlap(unsigned *a, Index m, Index pitch, Index n) {
  for (Index x = 0; x < n; x++)
    for (Index y = 0; y < m; y++)
      a[y * pitch + x] = a[y * pitch + x] * 3 + y;
}

// each T: unsigned float
// with: m=0..9 a[n+m] c[m] n=0..300
void scattered_convolution(T *__restrict a, const T *b, const T *c, Index m, Index n) {
  for (Index i = 0; i < n; i++)
    for (Index j = 0; j < m; j++)
      a[i + j] += b[i] * c[j];
}

// with: m=0..9 a[n+m] tap[m] n=0..300
void recursive_filter(unsigned *a, const unsigned *tap, Index m, Index n) {
  for (Index i = 0; i < n; i++) {
    unsigned sum = 0;
    for (Index j = 0; j < m; j++)
      sum += tap[j] * a[i + j];
    a[i + m] += sum;
  }
}

// with: m=0..7 scratch[m] n=0..300
void shared_scratch_row(unsigned *a, unsigned *__restrict scratch, Index m, Index n) {
  for (Index i = 0; i < n; i++) {
    for (Index j = 0; j < m; j++)
      scratch[j] = a[i] + j;
    for (Index j = 0; j < m; j++)
      a[i] ^= scratch[m - 1 - j] * 5;
  }
}

// with: n=0..300
void private_array(unsigned *a, Index n) {
  for (Index i = 0; i < n; i++) {
    unsigned powers[40];
    powers[0] = a[i];
    for (int j = 1; j < 40; j++)
      powers[j] = powers[j - 1] * 3 + j;
    a[i] = powers[a[i] % 40];
  }
}

// with: m=0..7 a[m*n] n=0..300
void recurrence_down_each_column(float *a, const float *first, Index m, Index n) {
  for (Index x = 0; x < n; x++) {
    float previous = first[x];
    for (Index y = 0; y < m; y++) {
      const float current = a[y * n + x];
      a[y * n + x] = current - previous;
      previous = current;
    }
  }
}

// with: m=0..7 a[m*n] n=0..300
unsigned counter_runs_through_the_nest(unsigned *a, Index m, Index n) {
  unsigned next = 0;
  for (Index i = 0; i < n; i++)
    for (Index j = 0; j < m; j++, next++)
      a[next] += i;
  return next;
}

// each T: float unsigned
// with: matrix[n*n] n=0..50
void forward_substitution(T *x, const T *matrix, Index n) {
  for (Index i = 0; i < n; i++)
    for (Index j = 0; j < i; j++)
      x[i] -= matrix[i * n + j] * x[j];
}

// with: matrix[n*n] n=0..50
void upper_triangle(float *y, const float *matrix, Index n) {
  for (Index i = 0; i < n; i++) {
    float sum = matrix[i * (n + 1)];
    for (Index j = i + 1; j < n; j++)
      sum += matrix[j * n + i];
    y[i] = sum;
  }
}

// with: packed[n*(n+1)/2] n=0..50
void packed_triangle(unsigned *packed, const unsigned *x, Index n) {
  for (Index i = 0; i < n; i++)
    for (Index j = 0; j <= i; j++)
      *packed++ += x[i] * x[j];
}

// with: a[n*n] n=0..20
void elimination(unsigned *a, Index n) {
  for (Index k = 0; k < n; k++)
    for (Index i = k + 1; i < n; i++) {
      a[i * n + k] *= a[k * n + k] | 1;
      for (Index j = k + 1; j < n; j++)
        a[i * n + j] -= a[i * n + k] * a[k * n + j];
    }
}

// with: a[n*n] n=0..20
void shortest_paths(uint16_t *a, Index n) {
  for (Index k = 0; k < n; k++)
    for (Index i = 0; i < n; i++)
      for (Index j = 0; j < n; j++)
        if (a[i * n + k] + a[k * n + j] < a[i * n + j])
          a[i * n + j] = a[i * n + k] + a[k * n + j];
}

// with: radius=0..4 n=0..300
void clamped_window(unsigned *a, const uint8_t *b, int radius, int n) {
  for (int i = 0; i < n; i++) {
    unsigned sum = 0;
    for (int j = -radius; j <= radius; j++)
      sum += b[MIN(MAX(i + j, 0), n - 1)];
    a[i] = sum;
  }
}

// with: radius=0..4 n=0..300
void clamped_bounds(float *a, const float *b, int radius, int n) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int j = MAX(i - radius, 0); j < MIN(i + radius + 1, n); j++)
      sum += b[j];
    a[i] = sum;
  }
}

// with: lengths[n]=0..6 b[6] n=0..300
void ragged_rows(unsigned *a, const unsigned *b, const uint8_t *lengths, Index n) {
  for (Index i = 0; i < n; i++)
    for (int j = 0; j < lengths[i]; j++)
      a[i] += b[j];
}

// with: m=0..7 b[m*n] n=0..300
void inner_loop_under_a_condition(unsigned *a, const unsigned *b, const bool *wanted, Index m, Index n) {
  for (Index i = 0; i < n; i++)
    if (wanted[i]) {
      unsigned sum = 0;
      for (Index j = 0; j < m; j++)
        sum += b[j * n + i];
      a[i] = sum;
    }
}

// The inner loop would never end for an element that the condition skips.
// with: n=0..300
void inner_loop_of_unknown_length(unsigned *a, const unsigned *b, Index n) {
  for (Index i = 0; i < n; i++) {
    unsigned x = b[i], steps = 0;
    if (x)
      for (; x % 3 != 1 && !(x & 1); x /= 2)
        steps++;
    a[i] = steps;
  }
}

// with: m=0..7 a[m*n] b[m*n] edge[m] n=0..300
void statements_between_loops(unsigned *a, unsigned *edge, const unsigned *b, Index m, Index n) {
  for (Index y = 0; y < m; y++) {
    unsigned sum = edge[y];
    for (Index x = 0; x < n; x++)
      sum += b[y * n + x];
    edge[y] = sum;
    for (Index x = 0; x < n; x++)
      a[y * n + x] = b[y * n + x] - sum;
  }
}

// with: m=0..5 a[m*n] b[m*n] n=0..300
void fills_and_copies(uint16_t *a, const uint16_t *b, Index m, Index n) {
  for (Index y = 0; y < m; y++) {
    for (Index x = 0; x < n / 2; x++)
      a[y * n + x] = 0;
    for (Index x = n / 2; x < n; x++)
      a[y * n + x] = b[y * n + x];
  }
}

// with: steps=0..4 n=0..300
void buffers_swap(unsigned *a, unsigned *b, int steps, Index n) {
  while (steps--) {
    for (Index i = 1; i + 1 < n; i++)
      b[i] = a[i - 1] + a[i + 1] - a[i];
    unsigned *const old = a;
    a = b;
    b = old;
  }
}

// Two blocks of one matrix: their ranges interleave, and their rows do not meet.
// with: m=0..5 a[2*m*n] n=0..300
NOINLINE void add_block(unsigned *to, const unsigned *from, Index rows, Index columns, Index pitch) {
  for (Index y = 0; y < rows; y++)
    for (Index x = 0; x < columns; x++)
      to[y * pitch + x] += from[y * pitch + x];
}
void blocks_of_one_matrix(unsigned *a, Index m, Index n) { add_block(a + (m ? n : 0), a, m, n, 2 * n); }

// with: m=0..5 a[m*n] n=0..300
NOINLINE void accumulate(unsigned *const *rows, Index height, Index width) {
  for (Index x = 0; x < width; x++)
    for (Index y = 1; y < height; y++)
      rows[y][x] += rows[y - 1][x];
}
void row_pointers(unsigned *a, uint8_t squeeze, Index m, Index n) {
  unsigned *rows[5];
  for (Index y = 0; y < m; y++)
    rows[y] = a + y * (squeeze & 1 ? n : n / 8);
  accumulate(rows, m, n);
}

// with: m=0..5 a[m*n] n=0..300
struct Image {
  uint8_t *pixels;
  Index width, height;
};
NOINLINE void invert(struct Image *image) {
  for (Index y = 0; y < image->height; y++)
    for (Index x = 0; x < image->width; x++)
      image->pixels[y * image->width + x] ^= 255;
}
void image_in_a_struct(uint8_t *a, Index m, Index n) {
  struct Image image = {a, n, m};
  invert(&image);
}

// with: tile=1..20 n=0..1100
void tiled_by_hand(unsigned *a, const unsigned *b, Index tile, Index n) {
  for (Index start = 0; start < n; start += tile)
    for (Index i = start; i < MIN(start + tile, n); i++)
      a[i] += b[i] + start;
}

// each D: 2 3 4
// with: a[D*n] b[D*n] gain[D] n=0..1100
void short_inner_loop(uint8_t *a, const uint8_t *b, const uint8_t *gain, Index n) {
  for (Index i = 0; i < n; i++)
    for (int channel = 0; channel < D; channel++)
      a[D * i + channel] = b[D * i + channel] * gain[channel] >> 8;
}

// each T: float unsigned
// with: m=0..2 k=1..3 a[m*n] b[(m+k-1)*(n+k-1)] weight[k*k] n=0..140
void convolution(T *a, const T *b, const T *weight, Index m, Index k, Index n) {
  for (Index y = 0; y < m; y++)
    for (Index x = 0; x < n; x++) {
      T sum = 0;
      for (Index v = 0; v < k; v++)
        for (Index u = 0; u < k; u++)
          sum += weight[v * k + u] * b[(y + v) * (n + k - 1) + x + u];
      a[y * n + x] = sum;
    }
}

// with: m=0..3 a[m*m*n] n=0..70
void five_deep(unsigned *a, Index m, Index n) {
  for (Index p = 0; p < m; p++)
    for (Index q = 0; q <= p; q++)
      for (Index i = 0; i < n; i++)
        for (Index r = q; r < m; r++)
          for (Index s = m; s-- > r;)
            a[(r * m + s) * n + i] += a[(p * m + q) * n + i] >> 1;
}

// each D: 0 0 1
// with: m=0..5 a[(m+D)*n] b[(m+D)*n] n=0..300
unsigned gapless_rows(unsigned *a, const uint8_t *b, Index m, Index n) {
  unsigned sum = 0;
  for (Index x = 0; x < n; x++)
    for (Index c = 0; c < m; c++)
      sum += a[x * (m + D) + c] = b[x * m + c] + x * m + c;
  return sum;
}

// with: m=0..4 k=0..3 a[k*m*n] b[k*m*n] n=0..300
void gapless_planes(float *a, const float *b, long k, long m, long n) {
  for (long z = 0; z < k; z++)
    for (long y = 0; y < n; y++)
      for (long x = 0; x < m; x++)
        *a++ = *b++ * 2;
}

// with: m=0..5 a[m*n] n=0..300
void gapless_but_restarting(unsigned *a, long m, long n) {
  for (long y = 0; y < n; y++) {
    unsigned sum = 0;
    for (long x = 0; x < m; x++)
      a[y * m + x] = sum += a[y * m + x];
  }
}

// with: step=3..5 out[step*n+4]
void records_of_a_run_time_size(uint8_t *out, const uint8_t *in, int step, Index n) {
  for (Index i = 0; i < n; i++, out += step) {
    const uint8_t level = in[i];
    out[0] = level;
    out[1] = level / 2;
    out[2] = level + 3;
    out[3] = 255;
  }
}
