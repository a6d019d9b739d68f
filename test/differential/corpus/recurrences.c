// Carried values that vectors compute by algebra: positions of extremes, scans, checksums and hashes.
#include "kernel.h"

// The first element may be a NaN, and then nothing replaces it.
// each Compare: BELOW AT_MOST ABOVE AT_LEAST
// each T: float double double float
// with: n=1..70000
Index carried_position_by_index(const T *a, Index n) {
  Index best = 0;
  for (Index i = 1; i < n; i++)
    if (Compare(a[i], a[best]))
      best = i;
  return best;
}

// A NaN is taken, and then so is whatever follows it.
// each Compare: BELOW AT_LEAST
// with: out[1]
Index carried_position_negated(float *out, const float *a, float best, Index n) {
  Index position = n;
  for (Index i = 0; i < n; i++)
    if (!Compare(a[i], best)) {
      best = a[i];
      position = i;
    }
  *out = best;
  return position;
}

// Every element is a zero of either sign or a NaN, so ties decide which zero is kept.
// each Compare: BELOW AT_MOST ABOVE AT_LEAST
// each T: float float double double
// with: out[1]
Index carried_position_among_zeros(T *out, const T *a, T best, Index n) {
  Index position = n;
  for (Index i = 0; i < n; i++)
    if (Compare(a[i] * 0, best)) {
      best = a[i] * 0;
      position = i;
    }
  *out = best;
  return position;
}

// The position is narrower than the count, and the data than both.
// each T: int8_t uint16_t
// each U: uint8_t int16_t
U carried_narrow_position(const T *a, T best, size_t n) {
  U position = 0;
  for (size_t i = 0; i < n; i++)
    if (a[i] <= best) {
      best = a[i];
      position = (U)i;
    }
  return position;
}

// with: out[2]
void carried_both_positions(long *out, const float *a, float low, float high, long n) {
  long lowest = -1, highest = -1;
  for (long i = n - 1; i >= 0; i--) {
    if (a[i] < low)
      low = a[i], lowest = i;
    if (a[i] >= high)
      high = a[i], highest = i;
  }
  out[0] = lowest;
  out[1] = highest;
}

// each T: uint8_t uint16_t unsigned uint64_t unsigned int16_t
// each Combine: ADD SUBTRACT ADD ADD XOR MAX
T carried_exclusive_scan(T *a, const T *b, T total, Index n) {
  for (Index i = 0; i < n; i++) {
    const T term = b[i];
    a[i] = total;
    total = Combine(total, term);
  }
  return total;
}

// each T: uint8_t unsigned
void carried_scan_in_place(T *a, Index n) {
  for (Index i = 1; i < n; i++)
    a[i] += a[i - 1];
}

void carried_scan_going_down(unsigned *a, const int8_t *b, unsigned total, long n) {
  for (long i = n - 1; i >= 0; i--) {
    if (b[i] & 1)
      total += b[i];
    a[i] = total;
  }
}

// each T: uint8_t int8_t uint16_t uint8_t
// each U: unsigned unsigned uint64_t uint16_t
U carried_sum_of_sums(const T *a, U low, U high, Index n) {
  for (Index i = 0; i < n; i++) {
    low += a[i];
    high += low;
  }
  return low ^ high << 3;
}

// with: block=1..200
unsigned carried_adler_in_blocks(const uint8_t *a, size_t block, size_t n) {
  unsigned low = 1, high = 0;
  while (n) {
    size_t count = MIN(n, block);
    for (n -= count; count--; high += low)
      low += *a++;
    low %= 65521;
    high %= 65521;
  }
  return high << 16 | low;
}

// each U: unsigned uint64_t uint16_t unsigned unsigned
// each D: 31 1000003 33 256 base
U carried_polynomial(const int8_t *a, U hash, unsigned base, Index n) {
  for (Index i = 0; i < n; i++)
    hash = hash * (unsigned)(D) + a[i];
  return hash + base;
}

unsigned carried_polynomial_is_stored(unsigned *a, const uint8_t *b, unsigned hash, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = hash = (hash + b[i]) * 37;
  return hash;
}

// The data stay near the ends of their type, so that a narrow partial sum would overflow.
// each T: uint8_t int8_t uint16_t int16_t
// each D: 254 -128 65534 -32768
// each U: uint64_t int64_t uint64_t int64_t
// with: a[n]=D..D+1 out[3]
void carried_narrow_sums_at_the_limit(U *out, const T *a, Index n) {
  U sum = 0, squares = 0, count = 0;
  for (Index i = 0; i < n; i++) {
    sum += a[i];
    squares += (U)a[i] * a[i];
    count += a[i] != 5;
  }
  out[0] = sum;
  out[1] = squares;
  out[2] = count;
}

// Two products of the smallest words together overflow 32 bits.
// with: a[n]=-32768..-32767 b[n]=-32768..-32767
int64_t carried_paired_products(const int16_t *a, const int16_t *b, Index n) {
  int64_t sum = 0;
  for (Index i = 0; i < n; i++)
    sum += (int32_t)(a[i] * b[i]);
  return sum;
}

// A value two iterations old is stored, and the newest leaves the loop.
int16_t carried_delay_of_a_narrow_product(int *a, const int16_t *b, int16_t older, long n) {
  int16_t newer = 0;
  for (long i = 0; i < n; i++) {
    a[i] = older;
    older = newer;
    newer = (int16_t)((int16_t)i * b[i]);
  }
  return newer;
}
