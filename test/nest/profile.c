// A profile decides where code is spent: a hot loop need not earn its size, and a cold one never grows.
// REQUIRES: x86-64-v3
// RUN: rm -rf %t && mkdir %t
// RUN: %gyre-cc -O2 -march=x86-64-v3 -ffreestanding -fprofile-generate=%t/profiles %s -o %t/program
// RUN: %t/program && llvm-profdata merge %t/profiles -o %t/merged
// RUN: %remarks 2>&1 | FileCheck %s --check-prefix=BLIND
// RUN: %remarks -fprofile-use=%t/merged 2>&1 | FileCheck %s

// BLIND: :[[@LINE+3]]:3: remark: loop not vectorized: a gain of 1.{{[0-9]}} times is not worth
// CHECK: :[[@LINE+2]]:3: remark: vectorized loop
__attribute__((noinline)) void hot(unsigned char *out, unsigned long seed, long n) {
  for (long i = 0; i < n; i++) {
    unsigned long x = seed + i * 0x9e3779b97f4a7c15UL;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9UL;
    x = (x ^ x >> 27) * 0x94d049bb133111ebUL;
    out[i] = x ^ x >> 31;
  }
}

// BLIND: :[[@LINE+3]]:3: remark: vectorized loop
// CHECK: :[[@LINE+2]]:3: remark: loop not vectorized: {{.*}}size
__attribute__((noinline)) void cold(unsigned char *out, const unsigned char *in, long n) {
  for (long i = 0; i < n; i++)
    out[i] += in[i];
}

unsigned char buffer[100000];

int main(int count, char **arguments) {
  hot(buffer, count, sizeof buffer);
  if (count > 1)
    cold(buffer, (unsigned char *)arguments[1], count);
  return 0;
}
