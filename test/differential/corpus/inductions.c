// Counters, other inductions, and values used after the loop.
#include "kernel.h"

// each T: uint8_t int16_t int uint64_t float double
void elementwise(T *a, const T *b, const T *c, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = b[i] + c[i];
}

// each T: uint8_t int64_t float
void counter_as_value(T *a, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = (T)(3 * i + 1);
}

// each T: uint8_t uint16_t uint32_t uint64_t
T second_induction(T *a, T value, T step, Index n) {
  for (Index i = 0; i < n; i++) {
    a[i] = value;
    value += step;
  }
  return value;
}

// each T: float double
T floating_induction(T *a, T value, T step, Index n) {
  for (Index i = 0; i < n; i++) {
    a[i] = value;
    value -= step;
  }
  return value;
}

// with: n=0..300
int floating_counter(float *a, int n) {
  int i = 0;
  for (float x = 0; x < (float)n; x += 1) // NOLINT(bugprone-float-loop-counter)
    a[i++] = x;
  return i;
}

// A float stops counting at 2^24.
// with: inexact
float saturating_float_induction(float *a, Index n) {
  float x = 16777200;
  for (Index i = 0; i < n; i++, x += 1)
    a[i] = x;
  return x;
}

unsigned quadratic_induction(unsigned *a, unsigned step, Index n) {
  unsigned value = 0;
  for (Index i = 0; i < n; i++) {
    a[i] = value;
    value += step;
    step += 2;
  }
  return value;
}

// each T: uint8_t unsigned double
long moving_pointers(T *to, const T *from, size_t n) {
  T *const start = to;
  for (const T *end = from + n; from != end;)
    *to++ = *from++ * 3;
  return to - start;
}

// each T: uint16_t float
void count_down(T *to, const T *from, Index n) {
  while (n--)
    *to++ = *from++ - 1;
}

// each T: uint8_t int64_t
void pointers_backwards(T *to, const T *from, size_t n) {
  T *p = to + n;
  for (const T *q = from + n; q > from;)
    *--p = *--q ^ 5;
}

// with: n=1..70000
void bottom_tested(unsigned *a, const unsigned *b, Index n) {
  Index i = 0;
  do
    a[i] += b[i];
  while (++i < n);
}

// each Index: int long
// each T: float uint8_t
void downwards(T *a, const T *b, Index n) {
  for (Index i = n - 1; i >= 0; i--)
    a[i] = b[i] + 1;
}

// with: a[n+1] b[n+1]
void inclusive_bound(unsigned *a, const unsigned *b, Index n) {
  for (Index i = 0; i <= n; i++)
    a[i] = ~b[i];
}

// The start may lie beyond the bound.
// with: start=0..40
Index late_start(unsigned *a, Index start, Index n) {
  Index i = start;
  for (; i < n; i++)
    a[i] += 9;
  return i;
}

// with: shift=0..70
void negative_start(int *a, int shift, int n) {
  for (int i = -shift; i < n - shift; i++)
    a[i + shift] = i;
}

// each D: 2 3 5 8
Index constant_step(unsigned *a, Index n) {
  Index i = 0;
  for (; i < n; i += D)
    a[i] *= 5;
  return i;
}

// with: step=1..9
Index unknown_step(unsigned *a, Index step, Index n) {
  Index i = 0;
  for (; i < n; i += step)
    a[i] *= 5;
  return i;
}

// with: b[2*n]
unsigned congruent_counters(unsigned *a, const unsigned *b, int n) {
  size_t wide = 0;
  uint8_t narrow = 0;
  unsigned twice = 0;
  for (int i = 0; i < n; i++, wide++, narrow++, twice += 2)
    a[wide] = b[twice] + narrow + i;
  return wide + narrow + twice;
}

// each T: uint8_t float uint64_t
T last_computed(T *a, const T *b, Index n) {
  T last = 7;
  for (Index i = 0; i < n; i++) {
    last = b[i] * 3;
    a[i] = last;
  }
  return last;
}

// with: out[3]
void before_and_after_increment(unsigned *a, uint64_t *out, Index n) {
  uint64_t before = 99, after = 5, counter = 77;
  for (Index i = 0; i < n; i++) {
    a[i] ^= 1;
    before = after;
    after += 3;
    counter = i;
  }
  out[0] = before;
  out[1] = after;
  out[2] = counter;
}

bool last_comparison(float *a, const float *b, Index n) {
  bool last = false;
  for (Index i = 0; i < n; i++) {
    last = b[i] > 0;
    a[i] = b[i];
  }
  return last;
}

// with: out[2]
void closed_forms(uint32_t *out, uint32_t step, Index n) {
  uint32_t linear = 1, triangular = 0;
  for (Index i = 0; i < n; i++) {
    linear += step;
    triangular += linear;
  }
  out[0] = linear;
  out[1] = triangular;
}

// each D: 1 2 3 4 7 8 16 17 33 64
// each T: unsigned uint8_t float
// with: a[D] b[D]
void fixed_count(T *a, const T *b) {
  for (int i = 0; i < D; i++)
    a[i] += b[i];
}

void small_upper_bound(unsigned *a, const unsigned *b, Index n) {
  for (Index i = 0; i < n % 8; i++)
    a[i] += b[i];
}

// each D: 2 4 6 16
void count_is_a_multiple(unsigned *a, const unsigned *b, Index n) {
  for (Index i = 0; i < n / D * D; i++)
    a[i] -= b[i];
}

void first_and_last_differ(unsigned *a, const unsigned *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = (i == 0 ? 1 : b[i - 1]) + (i == n - 1 ? 2 : b[i + 1]);
}

void wrap_around_index(unsigned *a, const unsigned *b, Index n) {
  Index previous = n - 1;
  for (Index i = 0; i < n; previous = i++)
    a[i] = b[i] - b[previous];
}

// with: k=0..150
void ranges_decide(int *a, int k, int n) {
  for (int i = 0; i < n; i++)
    a[i] = (i < k ? i / 4 : i % 8) + (i >= 0) + MIN(i, n) + i % (n + 1);
}

unsigned local_table(const unsigned *a, Index n) {
  unsigned lanes[4] = {1, 2, 3, 4};
  for (Index i = 0; i + 4 <= n; i += 4)
    for (int lane = 0; lane < 4; lane++)
      lanes[lane] = lanes[lane] * 5 + a[i + lane];
  return lanes[0] ^ lanes[1] ^ lanes[2] ^ lanes[3];
}
