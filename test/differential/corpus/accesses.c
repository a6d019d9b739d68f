// Patterns of addresses.
#include "kernel.h"

// each T: uint8_t float uint64_t
// with: factor[1]
void uniform_load(T *a, const T *factor, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = a[i] * *factor + 1;
}

// with: k=0..n-1
void uniform_load_from_the_output(unsigned *a, Index k, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] += a[k];
}

// with: last[1]
void uniform_store(unsigned *a, unsigned *last, const unsigned *b, Index n) {
  for (Index i = 0; i < n; i++) {
    *last = b[i];
    a[i] = b[i] + 1;
  }
}

// each T: uint8_t int16_t float double
void reversed_load(T *a, const T *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = b[n - 1 - i];
}

// each T: uint8_t unsigned
void reverse_in_place(T *a, Index n) {
  for (Index i = 0; i < n / 2; i++) {
    const T old = a[i];
    a[i] = a[n - 1 - i];
    a[n - 1 - i] = old;
  }
}

void mirror_crosses_the_middle(unsigned *a, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = a[n - 1 - i] + 1;
}

// The buffer ends with the last element read, so the gap after it is unmapped.
// each D: 2 3 4 5 8 2 3
// each T: unsigned uint8_t float uint16_t uint8_t double int64_t
// with: b[D*(n-1)+1]
void load_with_trailing_gap(T *a, const T *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = b[D * i];
}

// each D: 2 3 4
// with: b[D*(n-1)+1]
void reversed_load_with_gap(unsigned *a, const unsigned *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = b[D * (n - 1 - i)];
}

// with: b[4*n-1]
void load_with_inner_gap(uint16_t *a, const uint16_t *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = b[4 * i] - b[4 * i + 2];
}

// each D: 2 3 4
// each T: float uint8_t uint16_t
// with: a[D*(n-1)+1]
void store_with_gap(T *a, const T *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[D * i] = b[i];
}

// with: a[4*n-1]
void three_of_four_channels(uint8_t *a, uint8_t gain, Index n) {
  for (Index i = 0; i < n; i++) {
    a[4 * i] += gain;
    a[4 * i + 1] -= gain;
    a[4 * i + 2] ^= gain;
  }
}

// each T: uint8_t int16_t float double
// with: a[2*n]
void interleave(T *a, const T *left, const T *right, Index n) {
  for (Index i = 0; i < n; i++) {
    a[2 * i] = left[i];
    a[2 * i + 1] = right[i];
  }
}

// each T: uint8_t unsigned
// with: pixels[3*n]
void deinterleave(T *red, T *green, T *blue, const T *pixels, size_t n) {
  while (n--) {
    *red++ = *pixels++;
    *green++ = *pixels++;
    *blue++ = *pixels++;
  }
}

// each T: float unsigned
// with: a[2*n] b[2*n] c[2*n]
void complex_product(T *a, const T *b, const T *c, Index n) {
  for (Index i = 0; i < n; i++) {
    const T real = b[2 * i] * c[2 * i] - b[2 * i + 1] * c[2 * i + 1];
    a[2 * i + 1] = b[2 * i] * c[2 * i + 1] + b[2 * i + 1] * c[2 * i];
    a[2 * i] = real;
  }
}

// with: a[3*n] b[3*n]
void swap_channels_backwards(uint8_t *a, const uint8_t *b, Index n) {
  for (Index i = n; i-- > 0;) {
    const uint8_t red = b[3 * i], green = b[3 * i + 1], blue = b[3 * i + 2];
    a[3 * i] = blue;
    a[3 * i + 1] = green;
    a[3 * i + 2] = red;
  }
}

// A store stands between the members of a group of loads.
// with: a[2*n+2]
void group_split_by_a_store(unsigned *a, unsigned *__restrict b, Index n) {
  for (Index i = 0; i < n; i++) {
    const unsigned even = a[2 * i];
    a[2 * i + 1] = even + b[i];
    b[i] = a[2 * i + 1] + a[2 * i + 3];
  }
}

// with: a[2*n]
void member_stored_twice(unsigned *a, unsigned *b, Index n) {
  for (Index i = 0; i < n; i++) {
    a[2 * i] = 1;
    a[2 * i + 1] = b[i];
    b[i] = i;
    a[2 * i] += b[i];
  }
}

// with: memory[3*n]
struct Record {
  uint32_t key;
  uint16_t low, high;
  uint32_t untouched;
};
void members_of_mixed_sizes(uint32_t *memory, Index n) {
  struct Record *records = (struct Record *)memory;
  for (Index i = 0; i < n; i++)
    records[i].key += records[i].low - records[i].high;
}

// each T: uint8_t float uint64_t
// each U: uint8_t int int64_t
// with: table[100] index[n]=0..99
void gather(T *a, const T *table, const U *index, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = table[index[i]];
}

// with: table[256]
void gather_by_signed_index(unsigned *a, const unsigned *table, const int8_t *index, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = table[128 + index[i]];
}

// Where two lanes collide, the later one wins.
// each T: uint16_t float uint64_t
// with: table[20] index[n]=0..19
void scatter(T *__restrict table, const T *b, const int *index, Index n) {
  for (Index i = 0; i < n; i++)
    table[index[i]] = b[i];
}

// with: table[8] index[n]=0..6
void two_scatters(unsigned *__restrict table, const int *index, Index n) {
  for (Index i = 0; i < n; i++) {
    table[index[i]] = i;
    table[index[i] + 1] = ~i;
  }
}

// with: counts[256]
void histogram(unsigned *__restrict counts, const uint8_t *b, Index n) {
  for (Index i = 0; i < n; i++)
    counts[b[i]]++;
}

// with: b[(n+1)/2]
void halved_index(unsigned *a, const unsigned *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = b[i / 2];
}

// each Index: int long
// each T: float uint8_t
// with: s=-3..3 b[spanned(s,n)]
void unknown_load_stride(T *a, const T *b, Index s, Index n) {
  b += origin(s, n);
  for (Index i = 0; i < n; i++)
    a[i] = b[i * s];
}

// each Index: int long
// with: s=-2..2 t=-2..2 a[spanned(s,n)] b[spanned(t,n)]
void unknown_strides(unsigned *a, const unsigned *b, Index s, Index t, Index n) {
  Index to = origin(s, n), from = origin(t, n);
  for (Index i = 0; i < n; i++, to += s, from += t)
    a[to] += b[from];
}

// each Index: unsigned size_t
// with: s=0..3 a[spanned(s,n)]
void unsigned_stride(float *a, float x, Index s, Index n) {
  for (Index i = 0; i < n; i++)
    a[i * s] += x;
}

// with: bytes=1..6 a[(n-1)*bytes+4]
void stride_in_bytes(uint8_t *a, size_t bytes, size_t n) {
  for (size_t i = 0; i < n; i++)
    *(Loose32 *)(a + i * bytes) += 0x01020304;
}

// each T: Loose16 Loose32 Loose64
void unaligned(T *a, const T *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = b[i] * 3 + 1;
}

// each T: uint8_t uint32_t Loose16 uint8_t
// each U: uint32_t uint8_t Loose64 int16_t
void change_width(T *a, const U *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = b[i] + 1;
}

// with: a[4*n] b[4*n]
void through_memcpy(uint8_t *a, const uint8_t *b, Index n) {
  for (Index i = 0; i < n; i++) {
    uint32_t word;
    memcpy(&word, b + 4 * i, sizeof word);
    word = __builtin_bswap32(word);
    memcpy(a + 4 * i, &word, sizeof word);
  }
}

// A long double has padding, so its elements are further apart than their bits.
void padded_elements(Extended *a, const Extended *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = b[i] + 1;
}

void booleans(bool *a, const bool *b, const int *c, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = !b[i] != (c[i] > 0);
}

// with: n=0..140
unsigned stack_and_global_arrays(const unsigned *b, Index n) {
  static unsigned global[140];
  unsigned local[140], sum = 0;
  for (Index i = 0; i < n; i++) {
    local[i] = b[i] * 3;
    global[i] = b[i] >> 1;
  }
  for (Index i = 0; i < n; i++)
    sum += local[n - 1 - i] ^ global[i];
  return sum;
}

void volatile_elements(unsigned *a, const unsigned *b, Index n) {
  volatile unsigned *to = a;
  for (Index i = 0; i < n; i++)
    to[i] = b[i] + to[i];
}

// with: total[1]
void atomic_updates(unsigned *a, unsigned *total, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = __atomic_fetch_add(total, a[i], __ATOMIC_RELAXED);
}
