// Last value under a condition: the time of the last reading above a threshold.
#include "data.h"

__attribute__((noinline)) int32_t last_alarm(const int32_t *time, const float *level, int count,
                                             float threshold) {
  int32_t when = -1;
  for (int i = 0; i < count; i++)
    if (level[i] > threshold)
      when = time[i];
  return when;
}

static int32_t *times;
static float *level;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  times = random_int32s(n, 0, 86399);
  level = random_floats(n);
}

void run(void) { result = last_alarm(times, level, (int)length, 0.1f * (float)opaque(8)); }
