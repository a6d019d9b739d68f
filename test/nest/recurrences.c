// RUN: %remarks 2>&1 | FileCheck %s --check-prefixes=CHECK,EXACT
// RUN: %remarks -ffast-math 2>&1 | FileCheck %s --check-prefixes=CHECK,FAST

#define REDUCTION(name, type, update)                                                                        \
  type name(const type *a, const type *b, int n, type x) {                                                   \
    for (int i = 0; i < n; i++)                                                                              \
      update;                                                                                                \
    return x;                                                                                                \
  }

// CHECK: :[[@LINE+1]]:1: remark: vectorized loop
REDUCTION(sum, int, x = a[i] + x)
// CHECK: :[[@LINE+1]]:1: remark: vectorized loop
REDUCTION(mixed, int, x = x + a[i] - b[i])
// CHECK: :[[@LINE+1]]:1: remark: vectorized loop
REDUCTION(product, unsigned, x *= a[i])
// CHECK: :[[@LINE+1]]:1: remark: vectorized loop
REDUCTION(parity, long, x ^= a[i])
// CHECK: :[[@LINE+1]]:1: remark: vectorized loop
REDUCTION(common, short, x &= a[i])
// CHECK: :[[@LINE+1]]:1: remark: vectorized loop
REDUCTION(least, unsigned char, x = a[i] < x ? a[i] : x)
// CHECK: :[[@LINE+1]]:1: remark: vectorized loop
REDUCTION(conditional, int, x += b[i] > 3 ? a[i] : 0)
// CHECK: :[[@LINE+1]]:1: remark: vectorized loop
REDUCTION(anyOf, int, x = a[i] > 3 ? 7 : x)
// CHECK: :[[@LINE+1]]:1: remark: vectorized loop
REDUCTION(lastIndex, int, x = a[i] > 3 ? i : x)
// CHECK: :[[@LINE+1]]:1: remark: vectorized loop
REDUCTION(firstIndex, int, x = a[n - 1 - i] > 3 ? n - 1 - i : x)
// CHECK: :[[@LINE+1]]:1: remark: vectorized loop
REDUCTION(lastValue, float, x = a[i] > 3 ? a[i] * 2 : x)

// Neither update is associative.
// CHECK: :[[@LINE+1]]:1: remark: loop not vectorized: it carries a value that must be computed in order
REDUCTION(twoOperations, unsigned, x = (x ^ a[i]) * 16777619U)
// CHECK: :[[@LINE+1]]:1: remark: loop not vectorized: it carries a value that must be computed in order
REDUCTION(squares, unsigned, x = x * x + a[i])

// EXACT: :[[@LINE+2]]:1: remark: loop not vectorized: it carries a value that must be computed in order
// FAST: :[[@LINE+1]]:1: remark: vectorized loop
REDUCTION(floatSum, float, x += a[i])
// EXACT: :[[@LINE+2]]:1: remark: loop not vectorized: it carries a value that must be computed in order
// FAST: :[[@LINE+1]]:1: remark: vectorized loop
REDUCTION(floatProduct, double, x *= a[i])
// FAST: :[[@LINE+1]]:1: remark: vectorized loop
REDUCTION(floatMaximum, float, x = a[i] > x ? a[i] : x)

// The terms are computed side by side, and added in order.
// CHECK: :[[@LINE+1]]:1: remark: vectorized loop
REDUCTION(costlyTerms, float, x += a[i] / b[i] / (a[i] + 2))

// CHECK: :[[@LINE+3]]:3: remark: vectorized loop
float twoBack(float *restrict y, const float *restrict x, int n) {
  float last = 0, before = 0;
  for (int i = 0; i < n; i++) {
    y[i] = x[i] + last * before;
    before = last;
    last = x[i];
  }
  return before;
}

// EXACT: :[[@LINE+3]]:3: remark: loop not vectorized: it carries a value that must be computed in order
// FAST: :[[@LINE+2]]:3: remark: vectorized loop
void floatInduction(float *y, int n, float x, float step) {
  for (int i = 0; i < n; i++, x += step)
    y[i] = x;
}

struct Link {
  struct Link *next;
};
// CHECK: :[[@LINE+2]]:3: remark: loop not vectorized: a value passes from each iteration to the next through a load
struct Link *follow(struct Link *link, int n) {
  for (int i = 0; i < n; i++)
    link = link->next;
  return link;
}

// A sum that may wrap is no longer the best path.
// CHECK: :[[@LINE+3]]:3: remark: loop not vectorized: it carries a value that must be computed in order
void wrappingToll(int *restrict row, const int *above, long n) {
  int best = 0;
  for (long j = 0; j < n; j++) {
    best = (int)((unsigned)best + 3);
    best = best < above[j] ? best : above[j];
    row[j] = best;
  }
}

// CHECK: :[[@LINE+2]]:3: remark: vectorized loop
void randomNumbers(unsigned *out, unsigned state, long n) {
  for (long i = 0; i < n; i++)
    out[i] = state = state * 1664525 + 1013904223;
}

// CHECK: :[[@LINE+3]]:3: remark: vectorized loop
long keepWithoutBranching(int *out, const int *in, long n) {
  long kept = 0;
  for (long i = 0; i < n; i++) {
    out[kept] = in[i];
    kept += in[i] > 0;
  }
  return kept;
}

// CHECK: :[[@LINE+3]]:3: remark: vectorized loop
long dropSpaces(char *out, const char *in, long n) {
  long kept = 0;
  for (long i = 0; i < n; i++)
    if (in[i] != ' ')
      out[kept++] = in[i];
  return kept;
}
