// A floating-point counter replaces a conversion only where every value is exact.
// RUN: %gyre-cc --target=x86_64-linux-gnu -O2 -fno-vectorize -fno-unroll-loops -c -o /dev/null %s \
// RUN:   -fno-caret-diagnostics -Rpass=gyre-reduce 2>&1 | grep 'floating point' \
// RUN:   | FileCheck %s --implicit-check-not=remark

void ramp(double *to, int n) {
  // CHECK: :[[@LINE+1]]:3: remark: counted in floating point
  for (int i = 0; i < n; i++)
    to[i] = i;
}

void smallRamp(float *to) {
  // CHECK: :[[@LINE+1]]:3: remark: counted in floating point
  for (int i = 0; i < 1000; i++)
    to[i] = (float)(500 - i);
}

// A float stops counting at 2^24.
void inexact(float *to, int n) {
  for (int i = 0; i < n; i++)
    to[i] = (float)i;
}

void wraps(double *to, int n) {
  unsigned wheel = 0;
  for (int i = 0; i < n; i++, wheel += 1U << 28)
    to[i] = wheel;
}

void strict(double *to, int n) {
#pragma STDC FENV_ACCESS ON
  for (int i = 0; i < n; i++)
    to[i] = i;
}
