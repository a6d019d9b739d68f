// Arm's saturating builtins, and their equivalents in plain C for other processors.
#ifndef SATURATE_H
#define SATURATE_H
#include <stdint.h>

#ifdef __ARM_FEATURE_DSP
#include <arm_acle.h>
#define SSAT(value, bits) __ssat(value, bits)
#define QADD(a, b) __qadd(a, b)
#else
static inline int32_t SSAT(int32_t value, int bits) {
  const int32_t largest = (1 << (bits - 1)) - 1;
  return value > largest ? largest : value < -largest - 1 ? -largest - 1 : value;
}

static inline int32_t QADD(int32_t a, int32_t b) {
  const int64_t sum = (int64_t)a + b;
  return sum > INT32_MAX ? INT32_MAX : sum < INT32_MIN ? INT32_MIN : (int32_t)sum;
}
#endif
#endif
