// Code has a price: a slight gain does not buy a large copy.
// RUN: %remarks 2>&1 | FileCheck %s
// RUN: %remarks -mllvm -gyre-ignore-cost 2>&1 | FileCheck %s --check-prefix=EAGER

// CHECK: :[[@LINE+3]]:3: remark: loop not vectorized: a gain of 1.{{[0-9]}} times is not worth {{[0-9]+}} more instructions
// EAGER: :[[@LINE+2]]:3: remark: vectorized loop
void scramble(unsigned char *out, unsigned long seed, long n) {
  for (long i = 0; i < n; i++) {
    unsigned long x = seed + i * 0x9e3779b97f4a7c15UL;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9UL;
    x = (x ^ x >> 27) * 0x94d049bb133111ebUL;
    out[i] = x ^ x >> 31;
  }
}

// The inner loop runs only where the nest's guard fails, so it gets one vector and no epilogue.
// CHECK: :[[@LINE+3]]:3: remark: {{.*}}jam
// CHECK: :[[@LINE+4]]:7: remark: vectorized loop (8 lanes){{.*}}plan widen(8) (runs where
void product(float *c, const float *a, const float *b, long n) {
  for (long i = 0; i < n; i++)
    for (long k = 0; k < n; k++)
      for (long j = 0; j < n; j++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];
}

// Without masked loads of bytes, a mask costs a branch for each lane.
// RUN: %remarks -Os 2>&1 | FileCheck %s --check-prefix=SMALL
// SMALL: :[[@LINE+2]]:3: remark: loop not vectorized: a gain of {{.*}} is not worth
void brighten(float *restrict out, const unsigned char *restrict in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[i] / 255.0F;
}
