// Values folded across iterations.
#include "kernel.h"

// each Combine: ADD SUBTRACT MULTIPLY AND OR XOR MIN MAX
// each T: uint32_t uint8_t uint64_t
T fold_unsigned(const T *a, T start, Index n) {
  for (Index i = 0; i < n; i++)
    start = Combine(start, a[i]);
  return start;
}

// each Combine: ADD SUBTRACT AND OR XOR MIN MAX MIN MAX
// each T: int16_t int int8_t int64_t
T fold_from_the_right(const T *a, T start, size_t n) {
  for (const T *p = a; p != a + n; p++)
    start = Combine(*p, start);
  return start;
}

// each Combine: ADD SUBTRACT MIN MAX ADD MIN MAX
// each T: float double
T fold_floating(const T *a, T start, Index n) {
  for (Index i = 0; i < n; i++)
    start = Combine(start, a[i]);
  return start;
}

// each T: uint16_t uint32_t
T odd_product(const T *a, Index n) {
  T product = 3;
  for (Index i = 0; i < n; i++)
    product *= a[i] | 1u;
  return product;
}

// Signs and a few twos multiply exactly in any order.
// each T: float double
T floating_product(const int8_t *a, Index n) {
  T product = 3;
  for (Index i = 0; i < n; i++)
    product *= (T)(a[i] < 0 ? -1 : 1) * (T)(i < 5 ? 2 : 1);
  return product;
}

// each Function: fminf fmaxf
float library_extreme(const float *a, float start, Index n) {
  for (Index i = 0; i < n; i++)
    start = Function(start, a[i]);
  return start + 0.0f; // C leaves open which zero is chosen.
}

// clang itself cannot compile this for the Cortex-M55.
// each Function: __builtin_elementwise_minimum __builtin_elementwise_maximum
// with: hosted
double extreme_keeps_nans(const double *a, double start, Index n) {
  for (Index i = 0; i < n; i++)
    start = Function(start, a[i]);
  return start;
}

// each T: float double int
T dot_product(const T *a, const T *b, Index n) {
  T sum = 0;
  for (Index i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

float fused_dot_product(const float *a, const float *b, Index n) {
  float sum = 0;
  for (Index i = 0; i < n; i++)
    sum = fmaf(a[i], b[i], sum);
  return sum;
}

// The sum of no terms but negative zeros is a negative zero.
float negative_zero_sum(const float *a, Index n) {
  float sum = -0.0f;
  for (Index i = 0; i < n; i++)
    if (a[i] > 2)
      sum += a[i];
  return sum;
}

// each T: unsigned int float
T add_and_subtract(const T *a, const T *b, T sum, Index n) {
  for (Index i = 0; i < n; i++)
    sum = sum + a[i] - b[i];
  return sum;
}

// each T: unsigned float
T add_or_subtract(const T *a, const T *b, T sum, Index n) {
  for (Index i = 0; i < n; i++)
    if (a[i] < b[i])
      sum += a[i];
    else
      sum -= b[i];
  return sum;
}

// In source order nothing overflows; the sums of the even and of the odd terms both do.
int alternating_large_terms(const uint8_t *a, Index n) {
  int sum = 0;
  for (Index i = 0; i < n; i++)
    sum += (i & 1 ? -2000000000 : 2000000000) + a[i];
  return sum;
}

// each T: uint8_t int8_t int16_t uint32_t
// each U: uint32_t int int64_t uint64_t
U widening_sum(const T *a, Index n) {
  U sum = 0;
  for (Index i = 0; i < n; i++)
    sum += a[i];
  return sum;
}

// each T: uint8_t int8_t int16_t
// each U: int8_t int8_t int16_t
unsigned widening_dot_product(const T *a, const U *b, Index n) {
  unsigned sum = 0;
  for (Index i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

int absolute_differences(const uint8_t *a, const uint8_t *b, Index n) {
  int sum = 0;
  for (Index i = 0; i < n; i++)
    sum += abs(a[i] - b[i]);
  return sum;
}

unsigned masked_sum(const uint8_t *a, unsigned sum, Index n) {
  for (Index i = 0; i < n; i++)
    sum = (sum + a[i]) & 255;
  return sum;
}

// each T: uint8_t float uint64_t
size_t count_matches(const T *a, T key, Index n) {
  size_t count = 0;
  for (Index i = 0; i < n; i++)
    if (a[i] == key)
      count++;
  return count;
}

// each Combine: MIN MAX AND MULTIPLY
unsigned conditional_fold(const unsigned *a, const uint8_t *take, unsigned start, Index n) {
  for (Index i = 0; i < n; i++)
    if (take[i] & 1)
      start = Combine(start, a[i]);
  return start;
}

// each T: int16_t float
// with: out[3]
void several_at_once(T *out, const T *a, Index n) {
  T low = 100, high = -100, sum = 0;
  for (Index i = 0; i < n; i++) {
    if (a[i] < low)
      low = a[i];
    if (a[i] > high)
      high = a[i];
    sum += a[i];
  }
  out[0] = low;
  out[1] = high;
  out[2] = sum;
}

// each T: unsigned float uint8_t
// with: total[1]
void sum_in_memory(T *total, const T *a, Index n) {
  for (Index i = 0; i < n; i++)
    *total += a[i];
}

// with: total[1]
void conditional_sum_in_memory(unsigned *total, const unsigned *a, Index n) {
  for (Index i = 0; i < n; i++)
    if (a[i] == 3)
      *total += i;
}

// with: out[2]
void partial_sum_leaves(unsigned *out, const unsigned *a, const unsigned *b, Index n) {
  unsigned sum = 0, partial = 0;
  for (Index i = 0; i < n; i++) {
    partial = sum + a[i];
    sum = partial + b[i];
  }
  out[0] = partial;
  out[1] = sum;
}

unsigned sum_before_the_last_term(const unsigned *a, Index n) {
  unsigned sum = 1, before = 0;
  for (Index i = 0; i < n; i++) {
    before = sum;
    sum += a[i];
  }
  return before;
}

// each Combine: ADD MAX XOR
void scan(unsigned *a, const unsigned *b, Index n) {
  unsigned running = 0;
  for (Index i = 0; i < n; i++)
    a[i] = running = Combine(running, b[i]);
}

unsigned mixed_operations(const unsigned *a, unsigned state, Index n) {
  for (Index i = 0; i < n; i++)
    state = (state + a[i]) ^ 0x55;
  return state;
}

unsigned accumulator_used_twice(const unsigned *a, unsigned state, Index n) {
  for (Index i = 0; i < n; i++)
    state = state + a[i] + state * 32;
  return state;
}

unsigned sum_decides_its_terms(const uint8_t *a, Index n) {
  unsigned sum = 0;
  for (Index i = 0; i < n; i++)
    if (sum < 1000)
      sum += a[i];
  return sum;
}

unsigned sum_that_restarts(const uint8_t *a, Index n) {
  unsigned run = 0;
  for (Index i = 0; i < n; i++)
    run = a[i] ? run + a[i] : 0;
  return run;
}

int saturating_sum(const int8_t *a, Index n) {
  int sum = 0;
  for (Index i = 0; i < n; i++)
    sum = MAX(MIN(sum + a[i], 127), -128);
  return sum;
}

uint32_t coupled_sums(const uint8_t *a, Index n) {
  uint32_t low = 1, high = 0;
  for (Index i = 0; i < n; i++) {
    low += a[i];
    high += low;
  }
  return high << 16 ^ low;
}
