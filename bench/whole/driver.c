// Usage: program REPEATS [TASK]. Prints each task's name, the digest of its result and its best processor
// time.
#include "../cases/hash.h"
#include "tasks.h"

#include <limits.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void measure(const struct Task *task, long repeats) {
  double best = INFINITY;
  uint64_t digest = 0;
  for (long repeat = 0; repeat < repeats; repeat++) {
    const clock_t start = clock();
    const struct Bytes result = task->run();
    best = fmin(best, (double)(clock() - start) / CLOCKS_PER_SEC);
    if (!result.data || result.size == 0) {
      fprintf(stderr, "%s failed\n", task->name);
      exit(1);
    }
    if (repeat == 0)
      digest = hash_bytes(HASH_INIT, result.data, result.size);
    free(result.data);
  }
  printf("%s %016llx %f\n", task->name, (unsigned long long)digest, best);
}

int main(int count, char **arguments) {
  if (count < 2) {
    fprintf(stderr, "usage: %s REPEATS [TASK]\n", arguments[0]);
    return 2;
  }
  // Memory stays with the process, so that repeats do not time the kernel's page faults.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  prepare();
  for (const struct Task *task = tasks; task->name; task++)
    if (count < 3 || strcmp(arguments[2], task->name) == 0)
      measure(task, strtol(arguments[1], NULL, 10));
  return 0;
}
