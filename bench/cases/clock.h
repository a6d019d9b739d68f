#ifndef CLOCK_H
#define CLOCK_H
#include <time.h>

static inline double now_in_nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return ((double)now.tv_sec * 1e9) + (double)now.tv_nsec;
}
#endif
