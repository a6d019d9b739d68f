// Standardises each variable, then takes the correlation of every pair.
#include "data.h"

__attribute__((noinline)) void correlation(float *corr, float *z, const float *x, int samples, int vars) {
  for (int v = 0; v < vars; v++) {
    float mean = 0, spread = 0;
    for (int s = 0; s < samples; s++)
      mean += x[s * vars + v];
    mean /= samples;
    for (int s = 0; s < samples; s++)
      spread += (x[s * vars + v] - mean) * (x[s * vars + v] - mean);
    float scale = spread > 0 ? 1 / sqrtf(spread) : 0;
    for (int s = 0; s < samples; s++)
      z[s * vars + v] = (x[s * vars + v] - mean) * scale;
  }
  for (int u = 0; u < vars; u++)
    for (int v = u; v < vars; v++) {
      float sum = 0;
      for (int s = 0; s < samples; s++)
        sum += z[s * vars + u] * z[s * vars + v];
      corr[u * vars + v] = sum;
      corr[v * vars + u] = sum;
    }
}

static float *x, *z, *corr;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  const size_t cells = (size_t)side * side;
  x = random_floats(cells);
  z = zeroed(cells * sizeof *z);
  corr = zeroed(cells * sizeof *corr);
}

void run(void) { correlation(corr, z, x, side, side); }
