// Five-point periodic stencil with a small dense block per neighbour: many address streams, short inner loop.
#include "case.h"

__attribute__((noinline)) void block_stencil(double *y, const double *x, const double *c, const double *w,
                                             const double *e, const double *s, const double *nn, int side,
                                             int nb) {
  for (int j = 0; j < side; j++) {
    int js = (j + side - 1) % side, jn = (j + 1) % side;
    for (int i = 0; i < side; i++) {
      int iw = (i + side - 1) % side, ie = (i + 1) % side, cell = j * side + i;
      for (int r = 0; r < nb; r++) {
        double acc = 0;
        for (int k = 0; k < nb; k++) {
          int at = (cell * nb + k) * nb + r;
          acc += c[at] * x[cell * nb + k] + w[at] * x[(j * side + iw) * nb + k] +
                 e[at] * x[(j * side + ie) * nb + k] + s[at] * x[(js * side + i) * nb + k] +
                 nn[at] * x[(jn * side + i) * nb + k];
        }
        y[cell * nb + r] = acc;
      }
    }
  }
}

static double *x;
static double *c;
static double *w;
static double *e;
static double *s;
static double *nn;
static double *y;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = side_of((n + 24) / 25);
  x = renew(x, 5 * len * len * sizeof *x);
  for (size_t i = 0; i < 5 * len * len; i++)
    x[i] = rng_float(&seed);
  c = renew(c, 25 * len * len * sizeof *c);
  for (size_t i = 0; i < 25 * len * len; i++)
    c[i] = rng_float(&seed);
  w = renew(w, 25 * len * len * sizeof *w);
  for (size_t i = 0; i < 25 * len * len; i++)
    w[i] = rng_float(&seed);
  e = renew(e, 25 * len * len * sizeof *e);
  for (size_t i = 0; i < 25 * len * len; i++)
    e[i] = rng_float(&seed);
  s = renew(s, 25 * len * len * sizeof *s);
  for (size_t i = 0; i < 25 * len * len; i++)
    s[i] = rng_float(&seed);
  nn = renew(nn, 25 * len * len * sizeof *nn);
  for (size_t i = 0; i < 25 * len * len; i++)
    nn[i] = rng_float(&seed);
  y = renew(y, 5 * len * len * sizeof *y);
}

void run(void) { block_stencil(y, x, c, w, e, s, nn, (int)len, opaque(5)); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, y, 5 * len * len * sizeof *y);
  return h;
}
