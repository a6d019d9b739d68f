// A fully connected layer with bias and ReLU, on a batch of 32; each output has a row of weights.
#include "data.h"

__attribute__((noinline)) void dense_layer(float *out, const float *in, const float *weights,
                                           const float *bias, int batch, int inputs, int outputs) {
  for (int b = 0; b < batch; b++)
    for (int o = 0; o < outputs; o++) {
      float sum = bias[o];
      for (int i = 0; i < inputs; i++)
        sum += in[b * inputs + i] * weights[o * inputs + i];
      out[b * outputs + o] = sum > 0 ? sum : 0;
    }
}

enum { BATCH = 32 };

static float *in, *weights, *bias, *out;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  const size_t cells = (size_t)side * side;
  in = random_floats((size_t)BATCH * side);
  weights = random_floats(cells);
  bias = random_floats(side);
  out = zeroed(sizeof *out * BATCH * side);
}

void run(void) { dense_layer(out, in, weights, bias, opaque(BATCH), side, side); }
