// Optimisation levels and -fno-… options mean what they mean in clang.
// DEFINE: %{flags} =
// DEFINE: %{remarks} = %gyre-cc --target=x86_64-linux-gnu -c -o /dev/null -fno-caret-diagnostics %s \
// DEFINE:   '-Rpass=gyre-(nest|unroll)' %{flags} 2>&1 \
// DEFINE:   | grep -v 'does not wrap' | sort -s -t: -k2,2n | FileCheck %s --implicit-check-not=remark

// RUN: %gyre-cc -O0 -c -o /dev/null %s -Rpass=gyre -Xclang -fdebug-pass-manager 2>&1 | not grep gyre
// REDEFINE: %{flags} = -O2
// RUN: %{remarks} --check-prefixes=VECTOR,UNROLL,PRAGMA
// REDEFINE: %{flags} = -O2 -fno-unroll-loops
// RUN: %{remarks} --check-prefixes=VECTOR,PRAGMA
// REDEFINE: %{flags} = -Os
// RUN: %{remarks} --check-prefixes=VECTOR,PRAGMA
// REDEFINE: %{flags} = -O2 -fno-vectorize -fno-unroll-loops
// RUN: %{remarks} --check-prefixes=PRAGMA
// REDEFINE: %{flags} = -O1
// RUN: %{remarks} --check-prefixes=PRAGMA
// REDEFINE: %{flags} = -Oz
// RUN: %{remarks} --check-prefixes=PRAGMA

void plain(int *restrict a, const int *restrict b) {
  // VECTOR: levels.c:[[@LINE+1]]:{{.*}} remark: vectorized
  for (int i = 0; i < 4096; i++)
    a[i] += b[i];
}

void serial(volatile int *port, int n) {
  // UNROLL: levels.c:[[@LINE+1]]:{{.*}} remark: unrolled
  for (int i = 0; i < n; i++)
    *port = i;
}

void requested(int *restrict a, const int *restrict b, volatile int *port) {
  // PRAGMA: levels.c:[[@LINE+2]]:{{.*}} remark: vectorized
#pragma clang loop vectorize(enable)
  for (int i = 0; i < 4096; i++)
    a[i] += b[i];
  // PRAGMA: levels.c:[[@LINE+2]]:{{.*}} remark: fully unrolled
#pragma unroll
  for (int i = 0; i < 40; i++)
    *port = i;
}

__attribute__((optnone)) void untouched(int *restrict a, const int *restrict b) {
#pragma unroll
  for (int i = 0; i < 16; i++)
    a[i] += b[i];
}
