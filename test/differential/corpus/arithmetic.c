// Narrowed arithmetic, conversions, calls and pragmas.
#include "kernel.h"

// each T: uint8_t int8_t uint16_t int16_t
void rounded_average(T *a, const T *b, const T *c, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = (b[i] + c[i] + 1) >> 1;
}

void alpha_blend(uint8_t *a, const uint8_t *b, const uint8_t *alpha, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = (a[i] * (255 - alpha[i]) + b[i] * alpha[i] + 127) / 255;
}

// each T: uint8_t int8_t
// each D: 0 -128
void saturating_difference(T *a, const T *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = MAX(MIN(a[i] - b[i], D + 255), D);
}

// each T: int16_t uint16_t int32_t
// each U: int32_t uint32_t int64_t
void high_half_of_product(T *a, const T *b, const T *c, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = (U)b[i] * c[i] >> 8 * sizeof(T);
}

// A shift by 8 to 31 is defined on the promoted value and not on a byte.
// each T: uint8_t int8_t uint16_t
void shift_beyond_the_narrow_type(T *a, const T *b, const uint8_t *bits, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = (b[i] >> (bits[i] & 31)) + ((unsigned)b[i] << (bits[i] & 15));
}

void comparison_needs_the_carry(uint8_t *a, const uint8_t *b, const int8_t *c, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = b[i] + a[i] > 200 - c[i] ? b[i] : c[i];
}

// -128 / -1 is defined on the promoted values.
void narrow_division(int8_t *a, const int8_t *b, const int8_t *c, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = b[i] / (c[i] | 1) + abs(b[i]) / 3;
}

void wide_and_narrow_uses(uint8_t *a, uint64_t *wide, const uint8_t *b, Index n) {
  for (Index i = 0; i < n; i++) {
    const int square = b[i] * b[i] - 300;
    a[i] = square;
    wide[i] = square;
  }
}

// each T: int uint64_t int16_t
// each D: 7 10 -3
void division_by_a_constant(T *a, const T *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = b[i] / D ^ b[i] % D;
}

// each T: float double float double float
// each U: uint32_t int64_t uint64_t int8_t double
void to_floating(T *a, const U *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = (T)b[i];
}

// each T: uint8_t int uint32_t int64_t
// with: inexact
void from_floating(T *a, const float *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = (T)(b[i] > 0 ? MIN(b[i], 255) : 0);
}

// each T: float double
// with: inexact
void rounding_arithmetic(T *a, const T *b, const T *c, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = (a[i] * b[i] + c[i]) / (b[i] - 0) - 0 * c[i];
}

// with: hosted
void wide_product(uint64_t *a, const uint64_t *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = (unsigned __int128)a[i] * b[i] >> 64;
}

// each Function: sqrtf fabsf floorf ceilf truncf roundf rintf
// with: inexact
void exact_function(float *a, const float *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = Function(b[i]);
}

// with: b[n]=-5..5 inexact
void functions_of_several_arguments(double *a, const double *b, const double *c, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = fma(a[i], c[i], copysign(c[i], b[i])) + fmod(b[i], 3);
}

// The exponent of `powi` stays a scalar in a vector call.
// with: b[n]=1..2 power=0..4 powers[n]=0..4
void scalar_operand(float *a, const float *b, int power, const int *powers, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = __builtin_powif(b[i], power) + __builtin_powif(b[i], powers[i]);
}

// each Function: __builtin_popcount __builtin_clz __builtin_ctz __builtin_bswap32 __builtin_bitreverse32
void bit_function(unsigned *a, const unsigned *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = b[i] ? Function(b[i]) : 32;
}

void rotation(uint32_t *a, const uint32_t *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = a[i] << (b[i] & 31) | a[i] >> (-b[i] & 31);
}

// each Function: __builtin_add_overflow __builtin_mul_overflow
void overflow_flag(int *a, const int *b, Index n) {
  for (Index i = 0; i < n; i++) {
    int result;
    a[i] = Function(a[i], b[i], &result) ? -1 : result;
  }
}

// Whole numbers keep the results far from a step of the conversion, so the last bits do not matter.
// each Function: sinf cosf expf logf
// with: b[n]=2..6
void library_function(int *a, const int *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = (int)(10 * Function((float)b[i]));
}

// with: b[n]=-3..6
void library_call_under_a_condition(int *a, const int *b, Index n) {
  for (Index i = 0; i < n; i++)
    if (b[i] > 1)
      a[i] = (int)(10 * pow(b[i], 0.7));
}

NOINLINE unsigned scramble(unsigned x) { return x * 2654435761u >> 7; }
void pure_call(unsigned *a, const unsigned *b, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = scramble(b[i]) + 1;
}

// The callee touches no memory, yet traps where the source does not call it.
NOINLINE unsigned share(unsigned parts) { return 1000000 / parts; }
void call_that_may_trap(unsigned *a, const unsigned *b, Index n) {
  for (Index i = 0; i < n; i++)
    if (b[i])
      a[i] = share(b[i]);
}

// with: a[n+1]
NOINLINE unsigned peek(const unsigned *at) { return *at; }
void call_reads_memory(unsigned *a, Index n) {
  for (Index i = 0; i < n; i++)
    a[i + 1] = peek(a + i) + 1;
}

// with: state[1]
NOINLINE unsigned next(unsigned *state) { return *state = *state * 5 + 1; }
void call_writes_memory(unsigned *a, unsigned *state, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] += next(state);
}

// with: b[n]=0..99
void assumptions(unsigned *a, const unsigned *b, Index n) {
  for (Index i = 0; i < n; i++) {
    const unsigned x = b[i];
    if (x < 50) {
      __builtin_assume(x + 1 <= 50);
      a[i] = x / 50 + 1;
    }
    __builtin_prefetch(b + i);
  }
}

void inline_assembly(unsigned *a, Index n) {
  for (Index i = 0; i < n; i++) {
    unsigned x = a[i];
    __asm__("" : "+r"(x));
    a[i] = x + 1;
  }
}

// A requested width does not excuse breaking a dependence.
// each D: 2 8 32
// with: a[n+4]
void pragma_width(unsigned *a, const unsigned *b, Index n) {
#pragma clang loop vectorize_width(D) interleave_count(2)
  for (Index i = 0; i < n; i++)
    a[i + 4] = a[i] + b[i];
}

void pragma_predicate(unsigned *a, const unsigned *b, Index n) {
#pragma clang loop vectorize(enable) vectorize_predicate(enable)
  for (Index i = 0; i < n; i++)
    a[i] += b[i];
}

// with: table[2*n]
void pragma_assume_safety(unsigned *__restrict table, Index n) {
#pragma clang loop vectorize(assume_safety)
  for (Index i = 0; i < n; i++)
    table[2 * i + i / 3 % 2] += i;
}

// each D: 2 3 8
unsigned pragma_unroll(unsigned *a, unsigned sum, Index n) {
#pragma unroll D
  for (Index i = 0; i < n; i++)
    a[i] = sum -= a[i];
  return sum;
}

// each T: int32_t int16_t int8_t
// each D: 0 1 3
void upper_halves_of_products(T *out, const T *a, const T *b, Index n) {
  for (Index i = 0; i < n; i++)
    out[i] = (T)(((int64_t)a[i] * b[i]) >> (8 * sizeof(T) + D)) ^
             (T)((uint64_t)((int64_t)a[i] * a[i]) >> (8 * sizeof(T) + 1));
}
