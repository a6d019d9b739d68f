// Contracts the middle index of a three-way tensor with a matrix; n counts the tensor's elements.
#include "data.h"

__attribute__((noinline)) void tensor_contraction(float *out, const float *tensor, const float *matrix,
                                                  size_t n) {
  for (size_t a = 0; a < n; a++)
    for (size_t b = 0; b < n; b++)
      for (size_t c = 0; c < n; c++) {
        float sum = 0;
        for (size_t k = 0; k < n; k++)
          sum += matrix[b * n + k] * tensor[(a * n + k) * n + c];
        out[(a * n + b) * n + c] = sum;
      }
}

static float *tensor, *matrix, *out;
static size_t side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = cube_side_of(n);
  tensor = random_floats(side * side * side);
  matrix = random_floats(side * side);
  out = zeroed(side * side * side * sizeof *out);
}

void run(void) { tensor_contraction(out, tensor, matrix, side); }
