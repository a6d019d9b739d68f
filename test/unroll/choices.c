// What the cost model picks and why, and then the result against -O0.
// RUN: %gyre-cc --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -c -o /dev/null %s \
// RUN:   -fno-caret-diagnostics '-Rpass=gyre-(unroll|nest)' -Rpass-missed=gyre-unroll 2>&1 \
// RUN:   | sort -s -t: -k2,2n | FileCheck %s
// RUN: %differential %s -c 'O3-v3|scalar.*'
#include "../differential/corpus/kernel.h"

// with: out[1]
NOINLINE unsigned emit(unsigned *out, unsigned value) { return *out = (*out * 3) + value; }

// with: a[12]
unsigned localArray(const unsigned *a) {
  unsigned sums[12];
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} fully unrolled 12 iterations: a local array becomes registers
  for (int k = 0; k < 12; k++)
    sums[k] = a[k] * a[k];
  return sums[3] ^ sums[11];
}

// The array stays in memory whatever happens to the loop.
// with: a[32]
unsigned indexedByData(const unsigned *a) {
  unsigned sums[32];
  // CHECK-NOT: choices.c:[[@LINE+2]]:{{.*}} local array
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} vectorized
  for (int k = 0; k < 32; k++)
    sums[k] = a[k] * a[k];
  return sums[a[0] % 32];
}

unsigned constantTable(unsigned x) {
  static const unsigned char shifts[10] = {3, 0, 7, 1, 0, 9, 0, 4, 2, 0};
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} fully unrolled 10 iterations: constants fold
  for (int k = 0; k < 10; k++)
    if (shifts[k])
      x ^= x >> shifts[k];
  return x;
}

// with: out[16] in[16]
void block16(float *out, const float *in) {
  // CHECK-NOT: choices.c:[[@LINE+2]]:{{.*}} unrolled 16
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} vectorized
  for (int k = 0; k < 16; k++)
    out[k] *= in[k];
}

// with: in[7*n]
void sumsOfSeven(float *out, const float *in, long n) {
  for (long i = 0; i < n; i++) {
    float sum = 0;
    // CHECK: choices.c:[[@LINE+1]]:{{.*}} fully unrolled 7 iterations: it is too short to vectorise by itself
    for (int k = 0; k < 7; k++)
      sum += in[(7 * i) + k];
    out[i] = sum;
  }
}

// The nest stage is offered the search first.
// with: keys[16]
int search16(const uint8_t *keys, uint8_t key) {
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} {{vectorized|fully unrolled 16 iterations: counting and branching}}
  for (int k = 0; k < 16; k++)
    if (keys[k] == key)
      return k;
  return -1;
}

// with: out[1]
void mostlyCalls(unsigned *out) {
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} not unrolled: it is mostly calls
  for (int k = 0; k < 6; k++)
    emit(out, k);
}

// with: port[1]
void smallBody(Volatile *port, const unsigned *a, Index n) {
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} unrolled by 4 with an epilogue: counting and branching
  for (Index i = 0; i < n; i++)
    *port = a[i];
}

// with: port[1]
void largerBody(Volatile *port, const unsigned *a, unsigned x, unsigned y, Index n) {
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} not unrolled: the gain is not worth a remainder loop
  for (Index i = 0; i < n; i++) {
    x = (x ^ a[i]) + (y >> 3);
    y = (y ^ (x << 5)) - (x >> 7);
    *port = (x & y) + (y >> 9);
  }
}

// with: port[1]
void noConstantStart(Volatile *port, const unsigned *a, size_t n) {
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} unrolled by {{.}} with a prologue: counting and branching
  for (; n != 0; n--)
    *port = *a++;
}

// with: port[1] a[1001]
void divisible(Volatile *port, const unsigned *a) {
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} unrolled by 7: counting and branching
  for (int i = 0; i < 1001; i++)
    *port = a[i];
}

#define MIX(x) (x) = ((x) ^ ((x) >> 7)) * 0x9e3779b1U
unsigned largeBody(const Volatile *a, unsigned x, Index n) {
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} not unrolled: counting and branching are a small share of it
  for (Index i = 0; i < n; i++) {
    x += a[i];
    MIX(x), MIX(x), MIX(x), MIX(x), MIX(x), MIX(x), MIX(x), MIX(x);
  }
  return x;
}

Index sideExit(const Volatile *a, Index n) {
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} not unrolled: it has more than one exit
  for (Index i = 0; i < n; i++)
    if (a[i] == 7)
      return i;
  return -1;
}

// with: port[1]
void upperBound(Volatile *port, unsigned n) {
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} fully unrolled 3 iterations
  for (unsigned i = 0; i < n % 4; i++)
    *port += i;
}

// with: port[1]
__attribute__((cold)) void seldomRuns(Volatile *port, const unsigned *a, Index n) {
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} not unrolled: small code matters more here
  for (Index i = 0; i < n; i++)
    *port = a[i];
}

void firstDiffers(unsigned *a, unsigned first, unsigned rest, Index n) {
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} peeled 1 iteration from the front: a carried value then stays the same
  for (Index i = 0; i < n; i++) {
    a[i] *= first;
    first = rest;
  }
}

void wrapsAround(unsigned *a, const unsigned *b, long n) {
  long previous = n - 1;
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} peeled 1 iteration from the front: a carried value then follows the counter
  for (long i = 0; i < n; i++) {
    a[i] = b[i] + b[previous];
    previous = i;
  }
}

void leftEdge(unsigned *a, const unsigned *b, Index n) {
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} peeled 2 iterations from the front: a test then always goes the same way
  for (Index i = 0; i < n; i++)
    a[i] = i < 2 ? 0 : b[i - 2];
}

void wideEdge(unsigned *a, const unsigned *b, Index n) {
  // CHECK-NOT: choices.c:[[@LINE+1]]:{{.*}} peeled
  for (Index i = 0; i < n; i++)
    a[i] = i < 20 ? 0 : b[i - 20];
}

void rightEdge(unsigned *a, const unsigned *b, long n) {
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} peeled the last iteration: a test then always goes the same way
  for (long i = 0; i < n; i++)
    a[i] = i == n - 1 ? 0 : b[i + 1];
}

// with: limits[2]
unsigned checkedTwice(const unsigned *a, const long *limits, long n) {
  unsigned sum = 0;
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} peeled 1 iteration from the front: a load can then leave the loop
  for (long i = 0; i < n; i++) {
    if (a[i] * a[i] == limits[0] * limits[0] * 4 + 2)
      abort();
    sum += a[i] ^ limits[1];
  }
  return sum;
}

unsigned product(const Volatile *a, Index n) {
  unsigned result = 1;
  // CHECK: choices.c:[[@LINE+2]]:{{.*}} a chain of slow operations splits
  // CHECK: choices.c:[[@LINE+1]]:{{.*}} split an accumulator into {{.}} independent chains
  for (Index i = 0; i < n; i++)
    result *= a[i] | 1;
  return result;
}

float orderedSum(const volatile float *a, Index n) {
  float sum = 0;
  // CHECK: choices.c:[[@LINE+2]]:{{.*}} unrolled by
  // CHECK-NOT: accumulator
  for (Index i = 0; i < n; i++)
    sum += a[i];
  return sum;
}
