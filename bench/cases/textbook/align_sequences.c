// The score table of a global alignment of two sequences.
#include "data.h"

__attribute__((noinline)) int align_sequences(int *score, const int8_t *a, int a_length, const int8_t *b,
                                              int b_length, int gap) {
  int width = b_length + 1;
  for (int j = 0; j <= b_length; j++)
    score[j] = -gap * j;
  for (int i = 1; i <= a_length; i++) {
    score[i * width] = -gap * i;
    for (int j = 1; j <= b_length; j++) {
      int best = score[(i - 1) * width + j - 1] + (a[i - 1] == b[j - 1] ? 2 : -1);
      int up = score[(i - 1) * width + j] - gap;
      int left = score[i * width + j - 1] - gap;
      if (up > best)
        best = up;
      if (left > best)
        best = left;
      score[i * width + j] = best;
    }
  }
  return score[a_length * width + b_length];
}

static int8_t *a, *b;
static int *score;
static int side;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  side = (int)side_of(n);
  a = random_int8s(side, 0, 3);
  b = random_int8s(side, 0, 3);
  score = zeroed(sizeof *score * (side + 1) * (side + 1));
}

void run(void) { result = align_sequences(score, a, side, b, side, opaque(2)); }
