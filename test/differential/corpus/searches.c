// Searches that run far before they stop, so that vectors read ahead: across pages, and up to unmapped ones.
#include "kernel.h"

// each T: uint8_t uint16_t int uint64_t float double
// with: at=0..n a[n]=1..100
NOINLINE Index position(const T *a, Index count, T key) {
  for (Index i = 0; i < count; i++)
    if (a[i] == key)
      return i;
  return count;
}
Index search_planted(T *a, Index at, Index n) {
  if (at < n)
    a[at] = 0;
  return position(a, n, 0);
}

// The count runs far beyond the buffer.
// each T: uint8_t int16_t float
// with: a[n+1]=1..100,last=0
Index search_with_a_false_count(const T *a, Index n) {
  Index i = 0;
  while (i < n + 9000 && a[i] > 0)
    i++;
  return i;
}

// each T: uint8_t uint16_t unsigned
// with: skip=0..MIN(n,70) text[n+1]=35..120,last=0 stop=0..40
long search_for_a_sentinel(const T *text, int skip, T stop, size_t n) {
  const T *p = text + skip;
  while (*p && *p != stop)
    p++;
  return (long)n - (p - text);
}

// No element need be aligned, so one may straddle two pages.
// with: skip=0..3 bytes[4*n+skip]=0..100
long search_unaligned(const uint8_t *bytes, int skip, long n) {
  const Loose32 *words = (const Loose32 *)(bytes + skip);
  for (long i = 0; i < n; i++)
    if (words[i] == 0x05040302)
      return i;
  return -1;
}

// The streams are aligned differently, and only the one that ends first says where.
// each T: uint8_t uint16_t unsigned
// with: skew=0..67 at=0..n a[n+1] b[n+1+skew] n=0..70000
NOINLINE size_t agreeing(const T *a, const T *b) {
  size_t i = 0;
  while (a[i] == b[i])
    i++;
  return i;
}
size_t search_for_a_mismatch(T *__restrict a, const T *__restrict b, size_t skew, size_t at, size_t n) {
  memcpy(a, b + skew, (n + 1) * sizeof *a);
  a[at] ^= 1;
  return agreeing(a, b + skew);
}

// with: a[n+1]=1..100,last=0 b[n+1]=200..300,last=0
Index search_streams_of_two_widths(const uint8_t *a, const int *b, Index n) {
  for (Index i = 0; i < n + 9000; i++)
    if (a[i] == b[i])
      return i;
  return 0;
}

// The second stream ends before the element at which the first one stops.
// with: a[n+1]=1..100,last=0 b[n]=0..30000
long search_protects_a_second_stream(const uint8_t *a, const int16_t *b, long n) {
  long i = 0;
  while (a[i] && b[i] != 77)
    i++;
  return n - i;
}

// each T: uint8_t int double
// with: at=0..n a[n+1]=1..100
NOINLINE const T *last_zero(const T *p) {
  while (*p != 0)
    p--;
  return p;
}
long search_backwards(T *a, long at, long n) {
  a[at] = 0;
  return last_zero(a + n) - a;
}

// each T: uint8_t unsigned
// with: a[n]=0..255
Index search_back_to_the_start(const T *a, Index n) {
  while (n > 0 && a[n - 1] != 99)
    n--;
  return n;
}

// with: a[n]=0..2000 b[n]=0..2000 out[1]
int search_with_three_exits(long *out, const int16_t *a, const int16_t *b, Index n) {
  for (Index i = 0; i < n; i++) {
    if (a[i] == 1234) {
      *out = i;
      return 1;
    }
    if (b[i] == 1500)
      return a[i];
    if (a[i] + b[i] == 2222) {
      *out = b[i];
      return 3;
    }
  }
  return 0;
}

// Of the output, only what is stored exists.
// with: a[n+1] text[n+1]=1..120,last=0 b[n]
size_t search_with_stores(uint8_t *a, uint16_t *b, const uint8_t *text, size_t n) {
  for (size_t i = 0;; i++) {
    a[i] = text[i] + 1;
    if (!text[i])
      return n - i;
    b[i] = text[i] * 3;
  }
}

// A store may change what a later test reads.
// each D: 1 5 40
// with: a[n+D]
Index search_meets_its_own_stores(uint8_t *a, Index n) {
  for (Index i = 0; i < n; i++) {
    if (a[i] == 200)
      return i;
    a[i + D] = a[i] + 1;
  }
  return n;
}

// each T: uint64_t float
// with: text[n+1]=1..120,last=0 out[1] n=0..4300
unsigned search_with_reductions(T *out, const uint8_t *text, size_t n) {
  T sum = 0;
  unsigned spaces = n;
  for (; *text; text++) {
    sum += *text;
    spaces += *text == ' ';
  }
  *out = sum;
  return spaces;
}

// each Compare: ABOVE AT_LEAST
// each T: float double
Index search_stops_at_a_nan(const T *a, Index n) {
  for (Index i = 0; i < n; i++)
    if (!Compare(a[i], -200))
      return i;
  return n;
}

// A vector is longer than the array. The stores that fill it must survive, also once all is inlined.
// each D: 3 7 12 24 40
// with: b[D]=1..100 n=0..D-1
static size_t length_before(const uint8_t *text, uint8_t stop) {
  size_t i = 0;
  while (text[i] != stop)
    i++;
  return i;
}
size_t search_a_small_local(const uint8_t *b, size_t n) {
  uint8_t local[D];
  memcpy(local, b, sizeof local);
  local[n] = 0;
  return length_before(local, 0);
}

// each D: 3 9 33
// with: b[D]=1..100 n=0..D-1
static int16_t global[D];
NOINLINE long first_negative(const int16_t *p, long count) {
  for (long i = 0; i < count; i++)
    if (p[i] < 0)
      return i;
  return -1;
}
long search_a_small_global(const int16_t *b, long n) {
  memcpy(global, b, sizeof global);
  global[n] = -1;
  return first_negative(global, n + 100);
}

// each D: 4 16 19
// with: keys[n]=0..40 n=0..300
static const uint8_t primes[19] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67};
void search_a_constant_table(int8_t *slots, const uint8_t *keys, int n) {
  for (int i = 0; i < n; i++) {
    int slot = 0;
    while (slot < D && primes[slot] != keys[i])
      slot++;
    slots[i] = (int8_t)slot;
  }
}

// each T: uint8_t int float
// each D: 0 0 1
long search_unrolled_by_hand(const T *a, T key, long n) {
  long i = 0;
  for (; i + 3 <= n; i += 3) {
    if (a[i] == key)
      return i;
    if (a[i + 1] == key)
      return i + 1;
    if (a[i + 2 - D] == key)
      return i + 2;
  }
  return -i;
}

long search_unrolled_in_two_streams(const int16_t *a, const int16_t *b, long n) {
  long i = n;
  while (i >= 2 && a[i - 1] >= b[i - 1] && a[i - 2] >= b[i - 2])
    i -= 2;
  return i;
}

// each T: int uint8_t int16_t float
// each D: 2 4 2 4
// each E: 0 3 1 2
// with: records[D*n-D+E+1]
long search_field_of_records(const T *records, T key, long n) {
  for (long i = 0; i < n; i++)
    if (records[D * i + E] == key)
      return i;
  return -1;
}

// with: records[2*n-1]
long search_records_backwards(const int *records, int key, long n) {
  while (n > 0 && records[2 * n - 2] < key)
    n--;
  return n;
}
