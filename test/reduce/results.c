// Each kind of use, and the traps in each, against the -O0 build.
// RUN: %differential %s -c 'O2|Os|eager|scalar'
#include "../differential/corpus/kernel.h"

// Four times this count wraps, so the test cannot move to a pointer while the search may end first.
// with: n=1..100 a[n]
size_t search_with_huge_count(unsigned *a, size_t n, unsigned char small) {
  const size_t told = SIZE_MAX / 4 + 2 + small % 2;
  a[n - 1] = 7;
  const unsigned *found = NULL;
  for (size_t i = 0; i != told; i++)
    if (a[i] == 7) {
      found = a + i;
      break;
    }
  return found ? (size_t)(found - a) : n;
}

// A counter that steps by 2^30 repeats after four iterations, so it cannot end the loop.
// with: n=0..40
unsigned counter_that_repeats(unsigned start, unsigned n) {
  unsigned hash = 0;
  for (unsigned i = 0, wheel = start; i != n; i++, wheel += 1U << 30)
    hash = hash * 31 + wheel;
  return hash;
}

// with: n=0..60 a[n]
void narrow_and_wide_uses(uint64_t *a, unsigned bias, size_t n) {
  for (size_t i = 0; i < n; i++)
    a[i] = (a[i] ^ ((unsigned)i * 0x9e3779b9U + bias)) + (i * 0x100000001U - bias);
}

// with: n=0..60 pitch=-9..9 a[spanned(pitch,4*n)]
unsigned chain(const unsigned *a, int64_t pitch, int64_t n) {
  const unsigned *column = a + origin(pitch, 4 * n);
  unsigned hash = 0;
  for (int64_t i = 0; i < 4 * n; i += 4)
    hash = (hash * 3 + column[i * pitch]) ^
           (column[(i + 1) * pitch] - column[(i + 2) * pitch] * column[(i + 3) * pitch]);
  return hash;
}

// with: n=0..60 a[n]
int64_t values_at_each_exit(const unsigned char *a, int64_t step, int64_t n) {
  uint64_t travelled = 5;
  for (int64_t i = 0; i < n; i++, travelled += (uint64_t)step) {
    if (a[i] < 5)
      return (int64_t)travelled;
    if (a[i] > 250)
      return 3 * i + 1;
  }
  return (int64_t)(travelled ^ 1);
}

// with: n=0..60 a[n] b[n]
size_t resumes_after_search(unsigned *a, const unsigned char *b, size_t n) {
  size_t i = 0;
  while (i < n && b[i] > 20)
    i++;
  const size_t stop = i;
  for (; i < n; i++)
    a[i] = a[i] * 3 + b[n - 1 - i];
  return stop;
}

// with: n=0..12 a[n*n] b[n*n]
void triangle(unsigned *a, const unsigned *b, size_t n) {
  for (size_t i = 0; i < n; i++)
    for (size_t j = i; j < n; j++)
      a[j * n + i] += b[i * n + j] * a[i * n + i] + (unsigned)(j - i);
}

// with: n=0..60 skip=0..70 a[n]
void equality_that_is_no_exit(unsigned *a, size_t skip, size_t n) {
  for (size_t i = 0; i < n; i++)
    if (i != skip)
      a[i] += i ? a[i - 1] : 9;
}

// with: n=0..60 a[n]
void shadow_through_zero(double *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = (double)(30 - 2 * i);
}

// with: n=-5..60 a[larger(n,1)]
void runs_at_least_once(unsigned *a, int64_t n) {
  int64_t i = 0;
  do
    a[i] = a[i] * 3 + (unsigned)i;
  while (++i < n);
}
