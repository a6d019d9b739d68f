// Calls each generated function on separate and on overlapping memory, and prints a hash of all it did.
#include <stdint.h>
#include <stdio.h>

typedef uint64_t Function(void *a, void *b, uint64_t n, uint64_t x);
extern Function *const functions[];

// Subscripts reach 1300 elements of up to 16 bytes either way.
enum { Reach = 2700, Apart = 2 * Reach, Words = 2 * Apart };
static uint64_t memory[Words];
static uint64_t events;

void note(uint64_t value) { events = (events ^ (events >> 29)) * 0x9e3779b97f4a7c15U + value; }

static void fill(uint64_t seed, uint64_t bits) {
  for (int i = 0; i < Words; i++) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    memory[i] = (seed ^ (seed >> 32)) & bits;
  }
}

static uint64_t digest(void) {
  uint64_t sum = 0;
  uint64_t sumOfSums = 0;
  for (int i = 0; i < Words; i++) {
    sum += memory[i];
    sumOfSums += sum;
  }
  return sum ^ (sumOfSums * 3);
}

int main(void) {
  static const int counts[] = {0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 33, 47, 64, 70};
  static const int distances[] = {Apart, Apart, 0, 1, 5};
  static const int64_t others[] = {0, 3, -1, 20, INT32_MAX - 4, INT64_MAX - 6, 250, -40, 126};
  for (int number = 0; functions[number]; number++) {
    unsigned call = 0;
    events = 0;
    for (int layout = 0; layout < 5; layout++) {
      // With few bits set, values tie.
      fill(layout, layout == 1 ? 0x4000000140000001U : UINT64_MAX);
      for (int i = 0; i < 17; i++) {
        uint64_t *low = memory + Reach;
        uint64_t *high = low + distances[layout];
        call++;
        note(functions[number](i % 2 ? low : high, i % 2 ? high : low, counts[i], others[call % 9]));
        note(digest());
      }
    }
    printf("odd%d %llx\n", number, (unsigned long long)events);
  }
  return 0;
}
