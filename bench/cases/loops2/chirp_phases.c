// Second-order induction: the phase of a tone whose frequency rises steadily.
#include "data.h"

__attribute__((noinline)) void chirp_phases(uint16_t *out, int count, uint32_t frequency, uint32_t sweep) {
  uint32_t phase = 0;
  for (int i = 0; i < count; i++) {
    out[i] = (uint16_t)(phase >> 16);
    phase += frequency;
    frequency += sweep;
  }
}

static uint16_t *out;
static size_t length;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  length = n;
  out = zeroed(n * sizeof *out);
}

void run(void) { chirp_phases(out, (int)length, opaque(900001), opaque(77)); }
