// Kernels that go wrong when optimised, each in a way that the differential runner must notice.
#include "test/differential/corpus/kernel.h"

void wrong_at_one_count(unsigned *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = i + (OPTIMIZED && n == 137 && i == 136);
}

float wrong_zero(float x) { return OPTIMIZED ? x + 0.0f : x; }

void reads_past_the_end(unsigned *a, const Volatile *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] = 1 + 0 * b[i + OPTIMIZED];
}

void reads_before_the_start(unsigned *a, const Volatile *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] = 1 + 0 * b[i - OPTIMIZED];
}

void stores_to_an_input(const Volatile *b, int n) {
  if (OPTIMIZED && n)
    *(Volatile *)b = *b;
}

void stores_the_old_value(Volatile *a, int n) {
  for (int i = 0; i < n; i++)
    if (a[i] & 1)
      a[i] = 0;
    else if (OPTIMIZED)
      a[i] = a[i];
}

void wrong_in_place(unsigned *a, const unsigned *b, int n) {
  if (n)
    a[0] = b[0] + (OPTIMIZED && a == b);
}

void ignores_overlap(unsigned *a, const unsigned *b, int n) {
  for (int i = 0; i < n; i++)
    a[OPTIMIZED ? n - 1 - i : i] = b[OPTIMIZED ? n - 1 - i : i];
}

void wrong_at_an_odd_offset(Loose32 *a, const Loose32 *b, int n) {
  if (n)
    a[0] = b[0] + (OPTIMIZED && ((uintptr_t)a - (uintptr_t)b) % 4 != 0);
}

void hangs(int n) {
  for (volatile bool spinning = OPTIMIZED && n == 9; spinning;)
    ;
}

void exits(int n) {
  if (OPTIMIZED && n == 9)
    _Exit(7);
}

void does_not_compile(int n) {
  _Static_assert(!OPTIMIZED, "planted");
  (void)n;
}

int overflows(int n) { return INT32_MAX - 3 + n; }

float other_nan(float x) { return x == x ? x : OPTIMIZED ? -x : x; }

void innocent(unsigned *a, const unsigned *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] += b[i];
}
