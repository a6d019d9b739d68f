// Branches inside loops. A lane that the source skips must not store, fault or trap.
#include "kernel.h"

// each T: uint8_t int16_t int uint64_t float double
void conditional_store(T *a, const T *b, T limit, Index n) {
  for (Index i = 0; i < n; i++)
    if (b[i] > limit)
      a[i] = b[i];
}

// The element is loaded on every iteration, which still does not allow storing it back.
// each T: int8_t int float
void clamp_in_place(T *a, T limit, Index n) {
  for (Index i = 0; i < n; i++)
    if (a[i] > limit)
      a[i] = limit;
}

// each T: uint16_t double
void store_to_one_of_two(T *a, T *b, const T *c, Index n) {
  for (Index i = 0; i < n; i++)
    if (c[i] > 1)
      a[i] = c[i];
    else
      b[i] = c[i] + 1;
}

void load_from_one_of_two(unsigned *a, const unsigned *b, const unsigned *c, const bool *first, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = (first[i] ? b : c)[i];
}

// each T: uint8_t unsigned double
// with: m=0..n b[m]
void load_from_a_shorter_array(T *a, const T *b, Index m, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = i < m ? b[i] : 0;
}

// with: m=0..n a[m]
void store_to_a_shorter_array(float *a, const float *b, float *c, Index m, Index n) {
  for (Index i = 0; i < n; i++) {
    c[i] = b[i];
    if (i < m)
      a[i] = -b[i];
  }
}

// with: m=0..n b[m]
void reversed_conditional_load(unsigned *a, const unsigned *b, Index m, Index n) {
  for (Index i = 0; i < n; i++)
    if (n - 1 - i < m)
      a[i] = b[n - 1 - i];
}

// with: present=0..1 b[present*n]
void optional_input(unsigned *a, const unsigned *b, int present, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] += present ? b[i] : 1;
}

// with: present=0..1 cell[present] take[n]=0..present
void conditional_uniform_load(unsigned *a, const unsigned *cell, int present, const int *take, Index n) {
  for (Index i = 0; i < n; i++)
    if (take[i])
      a[i] = *cell + present;
}

// with: cell[2]
void conditional_uniform_store(unsigned *cell, const unsigned *b, Index n) {
  for (Index i = 0; i < n; i++)
    if (b[i] % 4 == 2)
      cell[0] = b[i] + i;
}

// with: table[16]
void conditional_gather(float *a, const float *table, const unsigned *index, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = index[i] < 16 ? table[index[i]] : 0;
}

// with: table[16]
void conditional_scatter(unsigned *table, const unsigned *index, Index n) {
  for (Index i = 0; i < n; i++)
    if (index[i] < 16)
      table[index[i]] = i;
}

// with: a[2*n]
void conditional_member(unsigned *a, const unsigned *b, Index n) {
  for (Index i = 0; i < n; i++) {
    if (b[i] & 1)
      a[2 * i] = b[i];
    if (b[i] & 2)
      a[2 * i + 1] = 7;
  }
}

// each T: uint8_t int uint32_t int64_t
void masked_division(T *a, const T *b, const T *c, Index n) {
  for (Index i = 0; i < n; i++)
    if (c[i] > 0)
      a[i] = b[i] / c[i] + b[i] % c[i];
}

// with: divisor=-1..1
void masked_invariant_division(int *a, const int *b, int divisor, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = b[i] != INT32_MIN && divisor != 0 ? b[i] / divisor : 0;
}

// with: divisor=0..2 take[n]=0..divisor
void masked_uniform_quotient(unsigned *a, unsigned x, unsigned divisor, const int *take, Index n) {
  for (Index i = 0; i < n; i++)
    if (take[i])
      a[i] = x / divisor;
}

// The count divides by a number that is zero when the loop does not run.
// with: divisor=0..3
void guarded_count(unsigned *a, unsigned divisor, unsigned n) {
  for (int pass = 0; pass < 3; pass++)
    if (divisor)
      for (unsigned i = 0; i < n / divisor; i++)
        a[i] += pass;
}

// The inner condition is poison where the outer one is false.
void nested_masks(unsigned *a, const unsigned *b, const uint8_t *bits, Index n) {
  for (Index i = 0; i < n; i++)
    if (bits[i] < 32)
      if (b[i] >> bits[i] & 1)
        a[i] = b[i];
}

void masked_conversion(int *a, const float *b, Index n) {
  for (Index i = 0; i < n; i++)
    if (b[i] > -1000 && b[i] < 1000 && (int)b[i] % 2 == 0)
      a[i] = (int)b[i];
}

// `i | 1` equals `i + 1` only under the condition.
// with: a[n+1]
void address_holds_under_the_mask(unsigned *a, const unsigned *b, Index n) {
  for (Index i = n; i-- > 0;)
    if (i % 2 == 0)
      a[i | 1] = b[i];
}

// each T: int16_t float
void else_if_chain(T *a, const T *b, const T *c, Index n) {
  for (Index i = 0; i < n; i++) {
    T x = b[i];
    if (x < 0)
      x = -x;
    else if (x == 0)
      x = c[i];
    else if (x > c[i])
      continue;
    a[i] = x;
  }
}

// each T: uint8_t int uint64_t
void switch_on_element(T *a, const T *b, Index n) {
  for (Index i = 0; i < n; i++)
    switch (b[i] & 7) {
    case 0:
    case 5:
      a[i] = 11;
      break;
    case 1:
      a[i] ^= 3;
      __attribute__((fallthrough));
    case 2:
      a[i] |= 64;
      break;
    case 3:
      break;
    default:
      a[i] = b[i];
    }
}

void switch_gives_a_value(unsigned *a, const uint8_t *b, Index n) {
  for (Index i = 0; i < n; i++)
    switch (b[i] % 4) {
    case 0:
      a[i] = 17;
      break;
    case 1:
      a[i] = 4;
      break;
    case 2:
      a[i] = 99;
      break;
    default:
      a[i] = 23;
    }
}

// with: mode=0..3
void switch_on_invariant(unsigned *a, const unsigned *b, int mode, Index n) {
  for (Index i = 0; i < n; i++)
    switch (mode) {
    case 0:
      a[i] += b[i];
      break;
    case 1:
      a[i] *= b[i];
      break;
    case 2:
      a[i] = 0;
      break;
    default:
      break;
    }
}

void unstructured_branches(unsigned *a, unsigned *b, const unsigned *c, Index n) {
  for (Index i = 0; i < n; i++) {
    if (c[i] & 1)
      goto second;
    a[i] += c[i];
    if (c[i] & 2)
      goto third;
  second:
    b[i] -= a[i];
  third:
    a[i] ^= 1;
  }
}

// each T: uint8_t float
size_t compress(T *a, const T *b, Index n) {
  size_t kept = 0;
  for (Index i = 0; i < n; i++)
    if (b[i] > 1)
      a[kept++] = b[i];
  return kept;
}

void expand(unsigned *a, const unsigned *b, const bool *present, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = present[i] ? *b++ : 0;
}

// each T: int double uint8_t
size_t kept_without_a_branch(T *out, const T *a, T limit, Index n) {
  size_t kept = 0;
  for (Index i = 0; i < n; i++) {
    out[kept] = a[i];
    kept += a[i] > limit;
  }
  return kept;
}

void loaded_after_masked_stores(unsigned *__restrict a, unsigned *__restrict b, const unsigned *__restrict c,
                                Index n) {
  for (Index i = 0; i < n; i++) {
    const unsigned old = a[i];
    if (c[i] & 1)
      a[i] = c[i];
    if (old & 2)
      b[i] ^= 3;
    if (c[i] & 4)
      a[i] = old + 1;
    if (c[i] & 8)
      b[i] += a[i];
  }
}

// each T: unsigned uint8_t uint64_t
// each Combine: ADD XOR MAX
// with: cell[1]
void cells_updated_under_a_condition(T *cell, const T *a, T key, Index n) {
  for (Index i = 0; i < n; i++)
    if (a[i] == key)
      *cell = Combine(*cell, (T)i);
}

// each T: uint8_t uint64_t
// with: bits[n/sizeof(T)/8+1]
void strips_set_bits_under_a_condition(T *bits, const int *a, int key, Index n) {
  for (Index i = 0; i < n; i++)
    if (a[i] == key)
      bits[i / (8 * sizeof(T))] |= (T)1 << i % (8 * sizeof(T));
}

// each T: uint8_t int16_t
size_t narrow_elements_kept(T *out, const T *a, T limit, Index n) {
  size_t kept = 0;
  for (Index i = 0; i < n; i++)
    if (a[i] > limit)
      out[kept++] = a[i];
  return kept;
}
