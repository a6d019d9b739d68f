// Only the last iteration of the inner loop matters, so its nest has no loop left whose work to estimate.
// RUN: %gyre-cc --target=x86_64-linux-gnu -march=x86-64-v3 -O3 -ffreestanding -c -o /dev/null %s
#include <stdint.h>

void last_of_each_row(int32_t m, const int32_t *in4, int32_t *out5, const int32_t *in6, const int32_t *in7,
                      int32_t *out8) {
  for (int32_t i1 = (int32_t)m - 1; i1 >= 0; i1 -= 1) {
    int32_t c3 = in4[i1];
    for (int32_t i2 = i1 + 1; i2 < m; i2++) {
      c3 = (in6[(i1)*m + (i2)] >= in6[i2] ? in6[(i1)*m + (i2)] : in6[i2]);
    }
    out5[i1] = c3;
    if (out5[i1] < 100) {
      out5[i1] = (int32_t)((uint32_t)(int32_t)((uint32_t)in6[5 * i1 + 2] - 7) *
                           (in7[i1] < 0 ? (int32_t)((uint32_t)0 - in7[i1]) : in7[i1]));
      out8[in6[i1] & 127] = in4[i1];
    }
  }
}
