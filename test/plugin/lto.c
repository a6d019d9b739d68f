// Under LTO the nest stage and the late unrolling run once, at the link.
// DEFINE: %{say} = -g -fno-caret-diagnostics '-Rpass=gyre-(nest|unroll)'
// DEFINE: %{link} = -O2 -shared -fuse-ld=lld %t.o -o %t.so %{say} 2>&1 \
// DEFINE:   | FileCheck %s --implicit-check-not=lto.c

// RUN: %gyre-cc -O2 -fPIC -flto -c %s -o %t.o %{say} 2>&1 | count 0
// RUN: %gyre-cc -flto %{link} --check-prefixes=VECTOR,REST
// RUN: %gyre-cc -O2 -fPIC -flto=thin -c %s -o %t.o %{say} 2>&1 | count 0
// RUN: %gyre-cc -flto=thin %{link} --check-prefixes=VECTOR,REST

// The linker never sees -fno-vectorize, so the loops carry it there.
// RUN: %gyre-cc -O2 -fPIC -flto -fno-vectorize -c %s -o %t.o -g
// RUN: %gyre-cc -flto %{link} --check-prefix=REST
// RUN: %gyre-cc -O2 -fPIC -flto=thin -fno-vectorize -c %s -o %t.o -g
// RUN: %gyre-cc -flto=thin %{link} --check-prefix=REST

// A fat object's machine code is optimised at once, and its bitcode at the link.
// RUN: %gyre-cc -O2 -fPIC -flto -ffat-lto-objects -c %s -o %t.o %{say} 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=lto.c --check-prefixes=VECTOR,REST
// RUN: %gyre-cc -flto -ffat-lto-objects %{link} --check-prefixes=VECTOR,REST
// RUN: %gyre-cc -O2 -fPIC -flto=thin -ffat-lto-objects -c %s -o %t.o %{say} 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=lto.c --check-prefixes=VECTOR,REST

void loops(int *restrict a, const int *restrict b, volatile int *port, int n) {
  // VECTOR-DAG: lto.c:[[@LINE+2]]:{{.*}} vectorized
#pragma clang loop unroll(disable)
  for (int i = 0; i < 4096; i++)
    a[i] += b[i];
  // REST-DAG: lto.c:[[@LINE+2]]:{{.*}} vectorized
#pragma clang loop vectorize(enable)
  for (int i = 0; i < 4096; i++)
    a[i + 4096] ^= b[i];
  // REST-DAG: lto.c:[[@LINE+2]]:{{.*}} unrolled by 3
#pragma unroll 3
  for (int i = 0; i < n; i++)
    *port = i;
}
