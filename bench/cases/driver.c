// Checks or times one case (see case.h).
//   driver check N  prints a digest per size below N, with every buffer flush against an unmapped page
//   driver time N   prints the best nanoseconds per run() at about N elements
// Built with -DCOUNTED=N it takes no arguments and needs no operating system: it prints a digest per size,
// and calls count_mark() on each side of each run(). The last is at N elements.
#include "case.h"
#include <stdio.h>

#ifdef COUNTED

void *renew(void *old, size_t size) {
  free(old);
  return calloc(1, size + 1);
}

__attribute__((noinline)) void count_mark(void) { __asm__ volatile(""); }

int main(void) {
  static const unsigned sizes[] = {0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 65, 100, 290, COUNTED};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
    setup(sizes[i], i);
    count_mark();
    run();
    count_mark();
    const uint64_t hash = digest();
    printf("%u %08lx%08lx\n", sizes[i], (unsigned long)(hash >> 32), (unsigned long)(uint32_t)hash);
  }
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
