// The covariance matrix of observations stored one to a row.
#include "data.h"

__attribute__((noinline)) void covariance(double *cov, double *mean, const double *x, int samples, int vars) {
  for (int v = 0; v < vars; v++) {
    double sum = 0;
    for (int s = 0; s < samples; s++)
      sum += x[s * vars + v];
    mean[v] = sum / samples;
  }
  for (int u = 0; u < vars; u++)
    for (int v = 0; v <= u; v++) {
      double sum = 0;
      for (int s = 0; s < samples; s++)
        sum += (x[s * vars + u] - mean[u]) * (x[s * vars + v] - mean[v]);
      cov[u * vars + v] = cov[v * vars + u] = sum / samples;
    }
}

static double *x, *mean, *cov;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  const size_t cells = (size_t)side * side;
  x = random_doubles(cells);
  mean = zeroed(side * sizeof *mean);
  cov = zeroed(cells * sizeof *cov);
}

void run(void) { covariance(cov, mean, x, side, side); }
