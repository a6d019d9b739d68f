// A switch: the complementary strand of a DNA sequence.
#include "data.h"

__attribute__((noinline)) void complement_bases(char *out, const char *strand, size_t length) {
  for (size_t i = 0; i < length; i++)
    switch (strand[i]) {
    case 'A':
      out[i] = 'T';
      break;
    case 'C':
      out[i] = 'G';
      break;
    case 'G':
      out[i] = 'C';
      break;
    case 'T':
      out[i] = 'A';
      break;
    default:
      out[i] = 'N';
    }
}

static char *strand, *out;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  strand = random_bytes(n);
  for (size_t i = 0; i < n; i++)
    strand[i] = "ACGT"[strand[i] & 3];
  out = zeroed(n);
}

void run(void) { complement_bases(out, strand, length); }
