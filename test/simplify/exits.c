// Exit values, exit tests and floating-point counters: the decision, and then the result against -O0.
// RUN: %gyre-cc -O2 -fno-vectorize -fno-unroll-loops -c -o /dev/null %s \
// RUN:   -fno-caret-diagnostics -Rpass=gyre-simplify 2>&1 | grep -E 'closed form|an exit|test out|floating' \
// RUN:   | sort -u | sort -s -t: -k2,2n | FileCheck %s --implicit-check-not=remark
// RUN: %differential %s -c 'scalar|exit-values'
#include "../differential/corpus/kernel.h"

// with: n=0..140
unsigned triangle(unsigned n) {
  unsigned sum = 0;
  // CHECK: exits.c:[[@LINE+1]]:{{.*}} remark: replaced a value that leaves the loop with its closed form
  for (unsigned i = 0; i < n; i++)
    sum += i * i;
  return sum;
}

// The closed form divides, which is worth it because the loop dies.
// with: n=0..140 step=1..9
unsigned steps(unsigned char n, unsigned char step) {
  unsigned count = 0;
  // CHECK: exits.c:[[@LINE+1]]:{{.*}} remark: replaced a value that leaves the loop with its closed form
  for (int i = 0; i < n; i += step | 1)
    count++;
  return count;
}

// The store needs the value anyway.
unsigned stored(unsigned *a, unsigned value, unsigned step, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = value += step;
  return value;
}

// with: n=0..140 size=0..140 a[size]
int checkedBefore(unsigned *a, unsigned long size, unsigned long n) {
  if (n >= size)
    return -1;
  // CHECK: exits.c:[[@LINE+1]]:{{.*}} remark: removed an exit that is never taken
  for (unsigned long i = 0, room = size; i != n; i++, room--) {
    if (room == 0)
      return -2;
    a[i] += 1;
  }
  return 0;
}

// One more than the size gets past the first test, so the check stays; and stores precede the failure.
// with: n=0..140 size=0..140 a[size]
int checkedLoosely(unsigned *a, unsigned long size, unsigned long n) {
  if (n > size + 1)
    return -1;
  for (unsigned long i = 0, room = size; i != n; i++, room--) {
    if (room == 0)
      return -2;
    a[i] += 1;
  }
  return 0;
}

// with: n=0..140 size=0..140 a[size]
int checkedDownwards(unsigned *a, unsigned size, int n) {
  // CHECK: exits.c:[[@LINE+1]]:{{.*}} remark: moved a test out of the loop: the first iteration decides it
  for (long i = n - 1L; i >= 0; i--) {
    if (i >= size)
      return -1;
    a[i] += i;
  }
  return 0;
}

// The index passes zero before the count runs out, and must then fail the test.
// with: n=0..140 size=0..140 a[size] from=0..140
int checkedPastZero(unsigned *a, unsigned long size, unsigned long from, unsigned long n) {
  for (; n != 0; n--, from--) {
    if (from >= size)
      return -1;
    a[from] += 1;
  }
  return 0;
}

// with: n=0..140 size=0..140 a[size] failed[1]
unsigned onlyReads(const unsigned *a, volatile int *failed, unsigned long size, unsigned long n) {
  unsigned sum = 0;
  // CHECK: exits.c:[[@LINE+1]]:{{.*}} remark: moved an exit test out of a loop that has no effects
  for (unsigned long i = 0; i < n; i++) {
    if (i >= size) {
      *failed = 1;
      return 0;
    }
    sum += a[i];
  }
  return sum;
}

// The sum so far leaves by the early exit, so the loop must get there.
// with: n=0..140 size=0..140 a[size] partial[1]
unsigned leavesWithSum(const unsigned *a, volatile unsigned *partial, unsigned long size, unsigned long n) {
  unsigned sum = 0;
  for (unsigned long i = 0; i < n; i++) {
    if (i >= size) {
      *partial = sum;
      return 0;
    }
    sum += a[i];
  }
  return sum;
}

// NOLINTBEGIN(bugprone-float-loop-counter)

// with: a[40]
void wholeSteps(float *a) {
  // CHECK: exits.c:[[@LINE+1]]:{{.*}} remark: counted with an integer in place of a floating-point number
  for (float x = 60; x > -20; x -= 2)
    *a++ *= x;
}

// with: a[40]
void halfSteps(float *a) {
  for (float x = 0; x < 20; x += 0.5F)
    *a++ *= x;
}

// Past 2^24 a float holds only even integers, so each step of 3 rounds to 4 or 2.
// with: a[40]
void roundedSteps(float *a) {
  for (float x = 16777210.F; x < 16777300.F; x += 3)
    *a++ = x;
}

// with: a[10]
void fromNegativeZero(float *a) {
  for (float x = -0.F; x < 10; x += 1)
    *a++ = x;
}

// NOLINTEND(bugprone-float-loop-counter)
