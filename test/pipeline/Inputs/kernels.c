// Loops that a pipeliner can get wrong, in the differential runner's format.
#include "test/differential/corpus/kernel.h"

// each T: float int16_t
// each D: 1 2 3 5
// with: a[n+D]
void store_feeds_later_load(T *a, T k, Index n) {
  for (Index i = 0; i < n; i++)
    a[i + D] = (T)(a[i] * k + 1);
}

// each D: 1 3
// with: a[n+D]
void load_precedes_later_store(float *a, float k, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = (a[i + D] * k + 1) * k;
}

// with: a[n+2]
void stores_meet(float *a, const float *__restrict b, Index n) {
  for (Index i = 0; i < n; i++) {
    a[i + 2] = (b[i] * b[i] + 1) * b[i];
    a[i] = b[i];
  }
}

// with: bytes[4*n+8]
void widths_differ(uint8_t *bytes, Index n) {
  for (Index i = 0; i < n; i++) {
    uint32_t word;
    __builtin_memcpy(&word, bytes + 4 * i, 4);
    bytes[4 * i + 7] = (uint8_t)(word * word >> 9);
  }
}

void walks_down(float *out, const float *in, Index n) {
  for (Index i = n; i-- > 0;)
    out[i] = in[n - 1 - i] * 3 + in[i];
}

// with: k[2]
void reloads_coefficients(float *out, const float *in, const float *k, Index n) {
  for (Index i = 0; i < n; i++)
    out[i] = in[i] * k[0] + k[1];
}

float delay_line(float *__restrict out, const float *__restrict in, Index n) {
  float one = 1, two = 2, three = 3;
  for (Index i = 0; i < n; i++) {
    out[i] = (in[i] * one + two) * three;
    three = two, two = one, one = in[i];
  }
  return three;
}

unsigned phis_swap(unsigned *__restrict out, const unsigned *__restrict in, unsigned a, unsigned b, Index n) {
  for (Index i = 0; i < n; i++) {
    out[i] = in[i] * in[i] * a;
    const unsigned old = a;
    a = b, b = old;
  }
  return a - 2 * b;
}

// Each value is used after the loop, and comes from another stage.
float every_stage_leaves(float *__restrict out, const float *__restrict in, Index n) {
  float loaded = 0, square = 0, cube = 0;
  for (Index i = 0; i < n; i++) {
    loaded = in[i];
    square = loaded * loaded;
    out[i] = cube = square * loaded + 1;
  }
  return loaded - square * cube;
}

// each T: int16_t int32_t
void several_flags(T *__restrict out, const T *__restrict a, const T *__restrict b, Index n) {
  for (Index i = 0; i < n; i++) {
    const unsigned product = (unsigned)a[i] * (unsigned)b[i];
    out[i] = (T)((product > 1000 ? product * 3 : (unsigned)a[i]) + (a[i] < b[i]));
  }
}

uint64_t carries_between_words(const uint64_t *a, const uint32_t *b, Index n) {
  uint64_t sum = 0;
  for (Index i = 0; i < n; i++)
    sum += (a[i] - b[i]) ^ (a[i] + 77);
  return sum;
}

// Nothing may be read past the end, which only the data give.
// with: text[n+1],last=0
float stops_on_data(float *__restrict out, const uint8_t *__restrict text, Index n) {
  float last = 0;
  for (Index i = 0; text[i]; i++)
    out[i] = last = (float)text[i] * 3 + 1;
  return last;
}

// with: table[16] index[n]=0..15
void scatters(float *table, const int *index, const float *__restrict weight, Index n) {
  for (Index i = 0; i < n; i++)
    table[index[i]] += weight[i] * weight[i];
}

// The pointers are apart only within one call.
static inline void step(float *__restrict to, const float *__restrict from) { *to = *from * 0.5f + 1; }
void scope_of_one_iteration(float *a, float *b, Index n) {
  if ((uintptr_t)a - (uintptr_t)b + 3 < 7)
    return;
  for (Index i = 0; i < n; i++)
    step(a + i, b + i);
}

// with: n=0..40 rows[3*n]
void rows_trade_places(float *rows, Index n) {
  for (int pass = 0; pass < 5; pass++) {
    float *to = rows + (pass % 3) * n, *from = rows + (pass * 2 % 3) * n;
    for (Index i = 0; i < n; i++)
      to[i] = from[i] * 0.5f + 1;
  }
}

// with: a[300*n+1] n=0..9
void offsets_run_out(float *a, const float *__restrict b, Index n) {
  for (Index i = 0; i < n; i++)
    a[300 * i] = (b[i] * b[i] + 1) * b[i];
}

// With a hardware counter, the first stage can be empty.
void stores_only(uint32_t *__restrict out, uint32_t value, Index n) {
  for (Index i = 0; i < n; i++)
    out[i] = value *= value + 2;
}
