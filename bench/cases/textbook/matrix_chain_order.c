// Interval dynamic programming: the cheapest way to bracket a product of matrices.
#include "data.h"

__attribute__((noinline)) void matrix_chain_order(int *cost, const int32_t *dims, int n) {
  for (int i = 0; i < n; i++)
    cost[i * n + i] = 0;
  for (int span = 1; span < n; span++)
    for (int first = 0; first + span < n; first++) {
      int last = first + span;
      int best = INT32_MAX;
      for (int cut = first; cut < last; cut++) {
        int total =
            cost[first * n + cut] + cost[(cut + 1) * n + last] + dims[first] * dims[cut + 1] * dims[last + 1];
        if (total < best)
          best = total;
      }
      cost[first * n + last] = best;
    }
}

static int32_t *dims;
static int *cost;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  const size_t cells = (size_t)side * side;
  dims = random_int32s(side + 1, 2, 40);
  cost = zeroed(cells * sizeof *cost);
}

void run(void) { matrix_chain_order(cost, dims, side); }
