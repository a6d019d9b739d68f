// Time steps over the same arrays.
#include "kernel.h"

// each D: 0 1 3
// each E: 1 2 0
// with: steps=0..11 a[40*n+4] b[40*n+4] n=0..140
void wave_along_a_line(unsigned *a, unsigned *b, int steps, Index n) {
  for (int t = 0; t < steps; t++) {
    for (Index i = 0; i < 40 * n; i++)
      b[i + 1] = a[i + D] * 3 + a[i + 2];
    a[0] = t;
    for (Index i = 0; i < 40 * n; i++)
      a[i + 1] += b[i + E];
  }
}

// each T: unsigned uint8_t
// with: steps=0..11 m=1..12 now[n*m] next[n*m] n=0..60
int wave_swapping_buffers(T *now, T *next, int steps, Index m, Index n) {
  const T *first = now;
  for (int t = 0; t < steps; t++) {
    for (Index y = 1; y + 1 < n; y++)
      for (Index x = 1; x + 1 < m; x++)
        next[y * m + x] = now[(y - 1) * m + x] + 3 * now[(y + 1) * m + x] - now[y * m + x - 1];
    T *old = now;
    now = next;
    next = old;
  }
  return now == first;
}

// with: steps=0..11 a[30*n+2] b[30*n+2] c[30*n+2] n=0..140
void wave_rotating_three(unsigned *a, unsigned *b, unsigned *c, int steps, long n) {
  for (int t = 0; t < steps; t++) {
    for (long i = 1; i <= 30 * n; i++)
      c[i] = b[i - 1] + b[i + 1] - a[i];
    unsigned *old = a;
    a = b;
    b = c;
    c = old;
  }
}

// each D: 0 2 5
// with: steps=0..11 m=1..9 k=0..40 e[(n+k+6)*m] h[(n+k+6)*m] source[steps] n=0..60
void wave_with_a_source(unsigned *e, unsigned *h, const unsigned *source, int steps, int m, int k, int n) {
  for (int t = 0; t < steps; t++) {
    for (int x = 0; x < m; x++)
      e[x] = source[t];
    for (int y = 1; y < n; y++)
      for (int x = 0; x < m; x++)
        e[y * m + x] -= h[(y + D) * m + x] ^ h[(y - 1) * m + x];
    for (int y = 0; y < k; y++)
      for (int x = 0; x < m; x++)
        h[y * m + x] += e[(y + 1) * m + x] * 3 + e[y * m + x];
  }
}

// with: steps=0..11 a[n+1] n=0..4200
void wave_with_periodic_ends(unsigned *a, int steps, long n) {
  for (int t = 0; t < steps; t++) {
    a[n] = a[0];
    for (long i = 0; i < n; i++)
      a[i] += 3 * a[i + 1];
  }
}

// with: steps=0..11 a[2*(n+2)*4] n=0..60
void wave_swapping_halves(unsigned *a, int steps, long n) {
  long now = 0;
  long next = (n + 2) * 4;
  for (int t = 0; t < steps; t++) {
    for (long y = 1; y <= n; y++)
      for (long x = 0; x < (n & 3); x++)
        a[next + y * 4 + x] = a[now + (y - 1) * 4 + x] + 3 * a[now + (y + 1) * 4 + x];
    const long old = now;
    now = next;
    next = old;
  }
}
