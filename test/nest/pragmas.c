// RUN: %remarks -fopenmp-simd 2>&1 | FileCheck %s --check-prefixes=CHECK,ON
// RUN: %remarks -fopenmp-simd -fno-vectorize 2>&1 | FileCheck %s --check-prefixes=CHECK,OFF
// RUN: %remarks -fopenmp-simd -O1 2>&1 | FileCheck %s --check-prefixes=CHECK,OFF
// RUN: %remarks -fopenmp-simd -Oz 2>&1 | FileCheck %s --check-prefixes=CHECK,OFF
// RUN: %remarks -fopenmp-simd -Os 2>&1 | FileCheck %s --check-prefixes=CHECK,SMALL
// RUN: %remarks -fopenmp-simd -O0 2>&1 | count 0

// ON: :[[@LINE+4]]:3: remark: vectorized loop
// OFF-NOT: :[[@LINE+3]]:3: remark: vectorized loop
// SMALL: :[[@LINE+2]]:3: remark: loop not vectorized: {{.*}} optimised for size
void plain(int *y, const int *x, int n) {
  for (int i = 0; i < n; i++)
    y[i] = x[i] * 3;
}

// SMALL: :[[@LINE+2]]:3: remark: vectorized loop
void nothingLeftOver(int *y) {
  for (int i = 0; i < 1024; i++)
    y[i] *= 3;
}

// CHECK: :[[@LINE+3]]:3: remark: vectorized loop (4 lanes x 3
void exactly(int *y, const int *x, int n) {
#pragma clang loop vectorize_width(4) interleave_count(3)
  for (int i = 0; i < n; i++)
    y[i] = x[i] * 3;
}

// CHECK: :[[@LINE+3]]:3: remark: loop not vectorized: a pragma says not to
void never(int *y, int n) {
#pragma clang loop vectorize(disable)
  for (int i = 0; i < n; i++)
    y[i] *= 3;
}

// CHECK: :[[@LINE+3]]:3: remark: vectorized loop ({{[^;]*}}); predicted
void trusted(int *y, const int *x, const int *at, int n) {
#pragma clang loop vectorize(assume_safety)
  for (int i = 0; i < n; i++)
    y[i] = x[at[i]];
}

// CHECK: :[[@LINE+3]]:1: remark: vectorized loop ({{[^;]*}}); predicted gain {{[2-9]|1[0-9]}}
float simdSum(const float *x, int n) {
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int i = 0; i < n; i++)
    sum += x[i];
  return sum;
}

void report(int);
// CHECK: :[[@LINE+4]]:3: warning: loop not vectorized: it calls report, {{.*}} [-Wpass-failed=gyre-nest]
// CHECK-NOT: warning:
void impossible(int n) {
#pragma clang loop vectorize(enable)
  for (int i = 0; i < n; i++)
    report(i);
}

// CHECK-NOT: remark:
__attribute__((optnone, noinline)) void untouched(int *y, int n) {
  for (int i = 0; i < n; i++)
    y[i] *= 3;
}
