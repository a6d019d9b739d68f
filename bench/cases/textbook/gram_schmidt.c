// Makes the columns of Q orthonormal in place, by modified Gram-Schmidt, and records R.
#include "data.h"

__attribute__((noinline)) void gram_schmidt(double *q, double *r, int rows, int cols) {
  for (int c = 0; c < cols; c++) {
    double squares = 0;
    for (int i = 0; i < rows; i++)
      squares += q[i * cols + c] * q[i * cols + c];
    double norm = sqrt(squares);
    r[c * cols + c] = norm;
    for (int i = 0; i < rows; i++)
      q[i * cols + c] /= norm;
    for (int later = c + 1; later < cols; later++) {
      double dot = 0;
      for (int i = 0; i < rows; i++)
        dot += q[i * cols + c] * q[i * cols + later];
      r[c * cols + later] = dot;
      for (int i = 0; i < rows; i++)
        q[i * cols + later] -= dot * q[i * cols + c];
    }
  }
}

static double *q, *r;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  const size_t cells = (size_t)side * side;
  q = positive_definite(side);
  r = zeroed(cells * sizeof *r);
  remember(q);
}

void run(void) {
  restore();
  gram_schmidt(q, r, side, side);
}
