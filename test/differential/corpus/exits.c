// Loops with several ways out. A count is not an extent: a search may own fewer elements than it is told.
#include "kernel.h"

// each T: uint8_t float
// with: stop=0..150 a[MIN(n,stop)] b[MIN(n,stop)]
Index countable_exit_first(T *a, const T *b, Index stop, Index n) {
  Index i = 0;
  for (; i < n; i++) {
    if (i == stop)
      break;
    a[i] = b[i] + 1;
  }
  return i;
}

// with: stop=0..150 a[MIN(n,stop+1)] b[MIN(n,stop)]
int countable_exit_between_stores(unsigned *a, unsigned *b, Index stop, Index n) {
  for (Index i = 0; i < n; i++) {
    a[i] += 1;
    if (i >= stop)
      return -1;
    b[i] += 2;
  }
  return 1;
}

// with: m=0..150 a[MIN(n,m)]
unsigned two_bounds(const unsigned *a, Index m, Index n) {
  unsigned sum = 0;
  for (Index i = 0; i < n && i < m; i++)
    sum += a[i];
  return sum;
}

// with: sizeA=0..150 sizeB=0..150 a[sizeA] b[sizeB]
int bounds_checks(unsigned *a, const unsigned *b, size_t sizeA, size_t sizeB, size_t n) {
  for (size_t i = 0; i < n; i++) {
    if (i >= sizeB)
      return 1;
    const unsigned x = b[i];
    if (i >= sizeA)
      return 2;
    a[i] += x;
  }
  return 0;
}

// each T: uint8_t int16_t int double
Index find(const T *a, T key, Index n) {
  for (Index i = 0; i < n; i++)
    if (a[i] == key)
      return i;
  return n;
}

// each T: uint8_t unsigned
// with: a[n+1],last=3
size_t find_within_a_false_count(const T *a, size_t n) {
  for (size_t i = 0; i < n + 1000; i++)
    if (a[i] == 3)
      return i;
  return 0;
}

// each T: char uint16_t
// with: text[n+1],last=0
long sentinel_length(const T *text, size_t n) {
  const T *p = text;
  while (*p)
    p++;
  return (long)n - (p - text);
}

// with: a[n+1] text[n+1],last=0
void copy_until_sentinel(char *a, const char *text, size_t n) {
  for (size_t i = 0; (a[i] = text[i]); i++)
    a[i] += n & 1;
}

long find_from_the_end(const uint8_t *a, uint8_t key, long n) {
  do
    n--;
  while (n >= 0 && a[n] != key);
  return n;
}

int first_difference(const uint8_t *a, const uint8_t *b, Index n) {
  for (Index i = 0; i < n; i++)
    if (a[i] != b[i])
      return a[i] - b[i];
  return 0;
}

// with: out[2]
void exits_give_different_values(unsigned *out, const int *a, Index n) {
  unsigned sum = 0, reason = 0;
  for (Index i = 0; i < n; i++) {
    if (a[i] == -2) {
      reason = i;
      break;
    }
    sum += a[i];
    if (a[i] > 990) {
      reason = ~sum;
      break;
    }
    sum ^= 1;
  }
  out[0] = sum;
  out[1] = reason;
}

Index stores_before_an_exit(unsigned *a, const unsigned *b, Index n) {
  Index i = 0;
  for (; i < n; i++) {
    a[i] = b[i] + 1;
    if (b[i] % 64 == 2)
      break;
  }
  return i;
}

int switch_as_exit(const uint8_t *text, int n) {
  for (int i = 0; i < n; i++)
    switch (text[i]) {
    case '"':
    case 2:
      return i;
    case '\\':
      return -i;
    default:
      break;
    }
  return n;
}

// The division would trap on the iteration that leaves.
unsigned exit_protects_a_division(const unsigned *a, Index n) {
  unsigned sum = 0;
  for (Index i = 0; i < n && a[i]; i++)
    sum += 100000 / a[i];
  return sum;
}

// with: a[n+1]
unsigned exit_in_the_middle(unsigned *a, Index n) {
  unsigned carried = 0;
  for (Index i = 0;; i++) {
    carried += a[i];
    if (i == n)
      return carried;
    a[i] = i;
  }
}

void uncountable_step(unsigned *a, const uint8_t *b, Index n) {
  for (Index i = 0; i < n; i += 1 + b[i] % 3)
    a[i] += 1;
}

unsigned shifting_counter(uint64_t x) {
  unsigned digits = 0;
  for (; x; x >>= 3)
    digits += x & 7;
  return digits;
}

void two_entries(unsigned *a, bool skip, Index n) {
  Index i = 0;
  if (skip && n)
    goto middle;
  for (; i < n; i++) {
    a[i] *= 3;
  middle:
    a[i] += 1;
  }
}

unsigned computed_jumps(const uint8_t *code, Index n) {
  static const void *const handlers[] = {&&add, &&twice};
  unsigned value = 1;
  for (Index i = 0; i < n; i++) {
    goto *handlers[code[i] & 1];
  twice:
    value *= 2;
  add:
    value += code[i];
  }
  return value;
}

// with: m=0..9 a[n*m] n=0..300
long leave_two_loops(const int *a, int key, Index m, Index n) {
  for (Index i = 0; i < n; i++)
    for (Index j = 0; j < m; j++) {
      if (a[i * m + j] == key)
        return i * 100 + j;
      if (a[i * m + j] < -900)
        break;
    }
  return -1;
}
