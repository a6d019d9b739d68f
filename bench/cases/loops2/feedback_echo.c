// A dependence distance known only at run time: an echo in place, 50 samples late.
#include "data.h"

__attribute__((noinline)) void feedback_echo(float *audio, size_t count, size_t delay, float feedback) {
  for (size_t i = delay; i < count; i++)
    audio[i] += feedback * audio[i - delay];
}

static float *audio;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  audio = random_floats(n);
  remember(audio);
}

void run(void) {
  restore();
  feedback_echo(audio, length, opaque(50), 1.0f / (float)opaque(3));
}
