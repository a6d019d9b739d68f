// Checks or times one TSVC kernel, with the command line of ../cases/driver.c.
//   driver check   prints a digest of every array, of each repeat's scalar and of the return value
//   driver time    prints the best nanoseconds for the kernel's repeats, leaving out its initialisation
#include "../cases/clock.h"
#include "../cases/hash.h"
#include "tsvc.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

// The kernel file's main(), which calls init() and then run(), and the suite's initialise_arrays().
int kernel_main(int argc, char **argv);
int suite_initialise_arrays(const char *name);

static bool checking;
static uint64_t digest = HASH_INIT;
static double started;
static double elapsed;

// All NaNs count as equal.
static void absorb(const real_t *values, size_t size) {
  for (size_t i = 0; i < size / sizeof *values; i++) {
    const real_t value = isnan(values[i]) ? NAN : values[i];
    digest = hash_bytes(digest, &value, sizeof value);
  }
}

static void absorb_arrays(void) {
  const real_t *const vectors[] = {a, b, c, d, e, x};
  const real_t *const matrices[] = {*aa, *bb, *cc, *tt, flat_2d_array};
  for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++)
    absorb(vectors[i], sizeof a);
  for (size_t i = 0; i < sizeof matrices / sizeof *matrices; i++)
    absorb(matrices[i], sizeof aa);
  digest = hash_bytes(digest, indx, sizeof indx);
}

int initialise_arrays(const char *name) {
  suite_initialise_arrays(name);
  started = now_in_nanoseconds();
  return 0;
}

int dummy(real_t *v1, real_t *v2, real_t *v3, real_t *v4, real_t *v5, real_t (*m1)[LEN_2D],
          real_t (*m2)[LEN_2D], real_t (*m3)[LEN_2D], real_t scalar) {
  if (checking)
    absorb(&scalar, sizeof scalar);
  return 0;
}

// The digest covers more than the suite's sums, which would only add to the time.
real_t calc_checksum(const char *name) { return 0; }

void run(real_t (*kernel)(struct args_t *), const char *name, void *argument) {
  // Some kernels point xx into another array.
  const real_t *const allocated = xx;
  const real_t result = kernel(&(struct args_t){argument});
  elapsed = now_in_nanoseconds() - started;
  if (checking) {
    absorb(&result, sizeof result);
    absorb(allocated, sizeof a);
    absorb_arrays();
  }
}

static double best_time(void) {
  double best = INFINITY;
  for (const double end = now_in_nanoseconds() + 8e6; now_in_nanoseconds() < end || isinf(best);) {
    kernel_main(0, NULL);
    best = fmin(best, elapsed);
  }
  return best;
}

int main(int argc, char **argv) {
  if (argc == 2 && strcmp(argv[1], "check") == 0) {
    checking = true;
    kernel_main(0, NULL);
    printf("%016llx\n", (unsigned long long)digest);
    return 0;
  }
  if (argc == 2 && strcmp(argv[1], "time") == 0) {
    printf("%f\n", best_time());
    return 0;
  }
  fprintf(stderr, "usage: %s check | time\n", argv[0]);
  return 2;
}
