// Checks or times one case (see case.h).
//   driver check N  prints a digest per size below N, with every buffer flush against an unmapped page
//   driver time N   prints the best nanoseconds per run() at about N elements
// Built with -DRUNS=R it takes no arguments and needs no operating system: it calls run()
// R times and prints the digest, so two builds give the instruction count of one run().
#include "case.h"
#include <stdio.h>

#ifdef RUNS

void *renew(void *old, size_t size) {
  free(old);
  return calloc(1, size + 1);
}

int main(void) {
  static const size_t sizes[] = {0, 1, 2, 3, 5, 8, 15, 16, 17, 33, 100, 1000};
  uint64_t all = HASH_INIT;
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
    setup(sizes[i], i);
    run();
    uint64_t one = digest();
    all = hash_bytes(all, &one, sizeof one);
  }
  for (volatile int i = 0; i < RUNS; i++)
    run();
  printf("%08lx%08lx\n", (unsigned long)(all >> 32), (unsigned long)(uint32_t)all);
  return 0;
}

#else

#include "clock.h"

#include <sys/mman.h>
#include <unistd.h>

static enum { HEAP, FENCE_AFTER, FENCE_BEFORE } placement;

// Fenced buffers are never released: a check run is short.
void *renew(void *old, size_t size) {
  if (placement == HEAP) {
    free(old);
    return memset(malloc(size + 1), 0, size);
  }
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  size_t span = (size + page - 1) / page * page;
  char *map = mmap(NULL, span + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (map == MAP_FAILED || mprotect(map + page, span, PROT_READ | PROT_WRITE))
    abort();
  return map + page + (placement == FENCE_AFTER ? span - size : 0);
}

static void print_digest(size_t n) {
  for (placement = FENCE_AFTER; placement <= FENCE_BEFORE; placement++) {
    setup(n, n * 2 + placement);
    run();
    printf("%zu %016llx\n", n, (unsigned long long)digest());
  }
}

static double nanoseconds(long runs) {
  const double start = now_in_nanoseconds();
  for (long i = 0; i < runs; i++)
    run();
  return now_in_nanoseconds() - start;
}

static double best_time(size_t n) {
  setup(n, 1);
  long runs = 1;
  double best;
  while ((best = nanoseconds(runs)) < 1e6)
    runs *= 2;
  for (double spent = best; spent < 8e6;) {
    double sample = nanoseconds(runs);
    spent += sample;
    if (sample < best)
      best = sample;
  }
  return best / (double)runs;
}

int main(int argc, char **argv) {
  if (argc == 3 && strcmp(argv[1], "check") == 0) {
    const size_t limit = strtoull(argv[2], NULL, 10);
    for (size_t n = 0; n <= 140; n++)
      print_digest(n);
    for (size_t n = 141; n < limit; n += n / 3)
      print_digest(n);
    return 0;
  }
  if (argc == 3 && strcmp(argv[1], "time") == 0) {
    printf("%f\n", best_time(strtoull(argv[2], NULL, 10)));
    return 0;
  }
  fprintf(stderr, "usage: %s check N | time N\n", argv[0]);
  return 2;
}

#endif
