// Labels each point with the nearest of 24 centres; a point has 20 coordinates, and n counts them all.
#include "data.h"

__attribute__((noinline)) void kmeans_assign(int *label, const float *points, const float *centres, int count,
                                             int clusters, int dims) {
  for (int p = 0; p < count; p++) {
    float nearest = INFINITY;
    int best = 0;
    for (int c = 0; c < clusters; c++) {
      float distance = 0;
      for (int d = 0; d < dims; d++) {
        float gap = points[p * dims + d] - centres[c * dims + d];
        distance += gap * gap;
      }
      if (distance < nearest) {
        nearest = distance;
        best = c;
      }
    }
    label[p] = best;
  }
}

enum { CLUSTERS = 24, DIMS = 20 };

static float *points, *centres;
static int *label;
static size_t count;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  count = n / DIMS;
  points = random_floats(count * DIMS);
  centres = random_floats((size_t)CLUSTERS * DIMS);
  label = zeroed(count * sizeof *label);
}

void run(void) { kmeans_assign(label, points, centres, (int)count, opaque(CLUSTERS), opaque(DIMS)); }
