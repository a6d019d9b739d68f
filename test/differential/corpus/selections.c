// Values chosen across iterations, and values delayed by some iterations.
#include "kernel.h"

// each T: uint8_t int float
bool any_match(const T *a, T key, Index n) {
  bool found = false;
  for (Index i = 0; i < n; i++)
    if (a[i] == key)
      found = true;
  return found;
}

// each T: int16_t double
bool all_below(const T *a, const T *b, Index n) {
  bool all = true;
  for (Index i = 0; i < n; i++)
    all &= a[i] <= b[i];
  return all;
}

// each T: int float uint64_t
T any_of_two_values(const int *a, T start, T other, Index n) {
  for (Index i = 0; i < n; i++)
    start = a[i] != 3 ? start : other;
  return start;
}

int two_different_marks(const int *a, Index n) {
  int mark = 0;
  for (Index i = 0; i < n; i++) {
    if (a[i] == 1)
      mark = 10;
    if (a[i] == 2)
      mark = 20;
  }
  return mark;
}

// each T: uint8_t int float int64_t
Index find_last(const T *a, T key, Index otherwise, Index n) {
  for (Index i = 0; i < n; i++)
    if (a[i] == key)
      otherwise = i;
  return otherwise;
}

// each T: int16_t double
Index find_first_going_down(const T *a, T key, Index otherwise, Index n) {
  for (Index i = n; i-- > 0;)
    otherwise = a[i] > key ? otherwise : i;
  return otherwise;
}

int find_first_going_up(const int *a, int key, int n) {
  int first = -1;
  for (int i = 0; i < n; i++)
    if (first < 0 && a[i] == key)
      first = i;
  return first;
}

// The induction wraps, so its largest value need not be its last.
// each T: uint8_t int8_t uint32_t
T find_last_wrapping(const int *a, T position, Index n) {
  T last = 5;
  for (Index i = 0; i < n; i++, position++)
    if (a[i] > 1)
      last = position;
  return last;
}

// The induction starts at the value that a sentinel would take.
int find_last_from_the_smallest(const int *a, int n) {
  int last = 5;
  for (int i = 0; i < n; i++)
    if (a[i] > 1)
      last = INT32_MIN + i;
  return last;
}

long find_last_pointer(const uint16_t *a, size_t n) {
  const uint16_t *last = NULL;
  for (const uint16_t *p = a; p < a + n; p++)
    if (*p == 2)
      last = p;
  return last ? last - a : -1;
}

// each T: unsigned float
T find_last_value(const T *a, const int *b, T last, Index n) {
  for (Index i = 0; i < n; i++)
    if (b[i] < 0)
      last = a[i];
  return last;
}

// each Compare: BELOW AT_MOST ABOVE AT_LEAST BELOW AT_LEAST
// each T: int uint8_t int64_t unsigned float double
// with: out[1]
Index position_of_extreme(T *out, const T *a, T best, Index n) {
  Index position = n;
  for (Index i = 0; i < n; i++)
    if (Compare(a[i], best)) {
      best = a[i];
      position = i;
    }
  *out = best;
  return position;
}

// each T: uint8_t int float uint64_t
T delay_by_one(T *a, const T *b, T previous, Index n) {
  for (Index i = 0; i < n; i++) {
    const T current = b[i];
    a[i] = current - previous;
    previous = current;
  }
  return previous;
}

// each T: uint16_t double
T delayed_value_leaves(T *a, const T *b, T previous, Index n) {
  T before = 9;
  for (Index i = 0; i < n; i++) {
    before = previous;
    previous = b[i] + 1;
    a[i] = previous;
  }
  return before;
}

// each T: uint8_t unsigned float
// with: state[3]
void delay_by_three(T *a, const T *b, T *state, Index n) {
  T x1 = state[0], x2 = state[1], x3 = state[2];
  for (Index i = 0; i < n; i++) {
    const T x0 = b[i];
    a[i] = x0 + 2 * x1 - x2 + x3;
    x3 = x2;
    x2 = x1;
    x1 = x0;
  }
  state[0] = x1;
  state[1] = x2;
  state[2] = x3;
}

// The store of the delayed value may change the value to be delayed.
void delayed_use_comes_first(unsigned *a, const unsigned *b, unsigned previous, Index n) {
  for (Index i = 0; i < n; i++) {
    a[i] = previous * 3;
    previous = b[i] + 1;
  }
}

unsigned shift_through_a_register(unsigned *a, unsigned carried, Index n) {
  for (Index i = 0; i < n; i++) {
    const unsigned next = a[i];
    a[i] = carried;
    carried = next;
  }
  return carried;
}

unsigned delay_feeds_a_sum(const uint8_t *a, Index n) {
  unsigned changes = 0;
  uint8_t previous = 0;
  for (Index i = 0; i < n; i++) {
    changes += a[i] != previous;
    previous = a[i];
  }
  return changes;
}

void delayed_invariant(unsigned *a, unsigned first, unsigned rest, Index n) {
  for (Index i = 0; i < n; i++) {
    a[i] += first;
    first = rest;
  }
}

unsigned values_swap(unsigned *a, unsigned x, unsigned y, Index n) {
  for (Index i = 0; i < n; i++) {
    a[i] += x;
    const unsigned old = x;
    x = y;
    y = old;
  }
  return x;
}

// each T: uint8_t float
// with: b[n+2]
void three_point_stencil(T *__restrict a, const T *__restrict b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = b[i] + b[i + 1] + b[i + 2];
}

// each T: unsigned float
T feedback(T *a, const T *b, T state, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = state = b[i] - state;
  return state;
}

// each Compare: BELOW ABOVE AT_LEAST
float carried_extreme_magnitude(const float *a, float best, Index n) {
  for (Index i = 0; i < n; i++)
    if (Compare(fabsf(a[i]), best))
      best = fabsf(a[i]);
  return best;
}
