// Plain loops for which most vector extensions have a special form. Each test names those that it expects.
#include <stdint.h>

void add(int32_t *restrict out, const int32_t *a, const int32_t *b, int n) {
  for (int i = 0; i < n; i++)
    out[i] = a[i] + b[i];
}

void store_positive(int32_t *restrict out, const int32_t *in, int n) {
  for (int i = 0; i < n; i++)
    if (in[i] > 0)
      out[i] = in[i];
}

uint32_t unsigned_dot(const uint8_t *a, const uint8_t *b, int n) {
  uint32_t sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

int32_t signed_dot(const int8_t *a, const int8_t *b, unsigned count) {
  int32_t sum = 0;
  while (count--)
    sum += *a++ * *b++;
  return sum;
}

static int16_t saturate(int32_t x) {
  return (int16_t)(x > INT16_MAX ? INT16_MAX : x < INT16_MIN ? INT16_MIN : x);
}

void saturating_add(int16_t *restrict out, const int16_t *a, const int16_t *b, unsigned count) {
  while (count--)
    *out++ = saturate(*a++ + *b++);
}

void fractional_multiply(int16_t *restrict out, const int16_t *a, const int16_t *b, unsigned count) {
  while (count--)
    *out++ = saturate((*a++ * *b++) >> 15);
}

void pair_differences(int32_t *restrict out, const int32_t *pairs, long n) {
  for (long i = 0; i < n; i++)
    out[i] = pairs[2 * i] - pairs[2 * i + 1];
}

void upper_product(int32_t *restrict out, const int32_t *a, const int32_t *b, unsigned count) {
  while (count--)
    *out++ = (int32_t)(((int64_t)*a++ * *b++) >> 33);
}
