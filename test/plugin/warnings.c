// Each unmet pragma warns once, and no met one does.
// DEFINE: %{warnings} = %gyre-cc --target=x86_64-linux-gnu -O2 -gline-tables-only \
// DEFINE:   -fno-caret-diagnostics -c %s -o /dev/null
// RUN: %{warnings} 2>&1 | FileCheck %s --implicit-check-not=warning:
// With a stage off, LLVM's own warning stands in.
// RUN: %{warnings} -mllvm -gyre-disable=unroll 2>&1 | FileCheck %s --check-prefix=OFF

void opaque(int);

void met(int *restrict a, int *restrict b, int *restrict c, int *restrict d, int n) {
  // OFF: warnings.c:[[@LINE+2]]:{{.*}} warning: loop not unrolled
#pragma unroll 4
  for (int i = 0; i < n; i++)
    opaque(i);
#pragma clang loop vectorize(enable) unroll_count(2)
  for (int i = 0; i < n; i++)
    a[i] += b[i];
#pragma clang loop distribute(enable)
  for (long i = 0; i < n; i++) {
    a[b[i]] += 1;
    c[i] = d[i] * 3;
  }
}

void notVectorized(int n) {
  // CHECK: warnings.c:[[@LINE+2]]:{{.*}} warning: loop not vectorized
#pragma clang loop vectorize(enable)
  for (int i = 0; i < n; i++)
    opaque(i);
}

void notUnrolled(int n) {
  // CHECK: warnings.c:[[@LINE+2]]:{{.*}} warning: loop not unrolled: its trip count is not a constant
#pragma clang loop unroll(full)
  for (int i = 0; i < n; i++)
    opaque(i);
}

void notJammed(int n) {
  // CHECK: warnings.c:[[@LINE+2]]:{{.*}} warning: loop not unroll-and-jammed
#pragma unroll_and_jam
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      opaque(i + j);
}
