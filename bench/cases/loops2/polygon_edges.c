// Peeling: the previous vertex of the first is the last.
#include "data.h"

__attribute__((noinline)) void polygon_edges(float *edge, const float *vertex, int count) {
  for (int i = 0, previous = count - 1; i < count; previous = i++)
    edge[i] = vertex[i] - vertex[previous];
}

static float *edge, *vertex;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  edge = zeroed(n * sizeof *edge);
  vertex = random_floats(n);
}

void run(void) { polygon_edges(edge, vertex, (int)length); }
