// Which loops are pipelined, and why the others are not.
// DEFINE: %{cc} = %gyre-cc -O2 -ffp-contract=off -mllvm -verify-machineinstrs -c -o /dev/null %s \
// DEFINE:   -fno-caret-diagnostics --target=riscv64-linux-gnu -Rpass=gyre-pipeline
// DEFINE: %{u74} = %{cc} -mcpu=sifive-u74 -Rpass-missed=gyre-pipeline
// RUN: %{u74} -fno-unroll-loops 2>&1 | FileCheck %s
// RUN: %{u74} -Rpass=gyre -Rpass-missed=gyre-pipeline 2>&1 | FileCheck %s --check-prefix=UNROLLED
// RUN: %{u74} -Os 2>&1 | FileCheck %s --check-prefix=SMALL --implicit-check-not='pipelined in'
// RUN: %{u74} -Rpass=gyre -mllvm -gyre-disable=pipeline 2>&1 | not grep -E 'gyre-pipeline|pipeline stage'
// RUN: %{u74} -mllvm -gyre-transform-limit=0 2>&1 | not grep 'pipelined in'

// Processors that reorder instructions themselves, and generic ones, are left alone unless that is forced.
// RUN: %{cc} -Rpass=gyre -mcpu=sifive-p550 2>&1 | not grep -E 'gyre-pipeline|pipeline stage'
// RUN: %{cc} -Rpass=gyre --target=aarch64-linux-gnu 2>&1 | not grep -E 'gyre-pipeline|pipeline stage'
// RUN: %{cc} -Rpass-missed=gyre-pipeline -mcpu=sifive-p550 2>&1 | FileCheck %s --check-prefix=REORDERS
// RUN: %{cc} -mcpu=sifive-p550 -mllvm -gyre-force-pipeline 2>&1 | FileCheck %s --check-prefix=FORCED

// CHECK: choices.c:[[@LINE+6]]:{{.*}} pipelined in {{[2-6]}} stages at an interval of {{[4-7]}} cycles (lower bound {{[4-7]}}, about {{[0-9]+}} before)
// UNROLLED-DAG: choices.c:[[@LINE+5]]:{{.*}} unrolled by 8: it is left to the pipeline stage
// SMALL: choices.c:[[@LINE+4]]:{{.*}} not pipelined: small code matters more here
// REORDERS: choices.c:[[@LINE+3]]:{{.*}} not pipelined: the processor is not known to issue in order
// FORCED: choices.c:[[@LINE+2]]:{{.*}} pipelined in
void apart(float *restrict out, const float *restrict in, float k, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[i] * k + 1;
}

// Each load must wait for the store before it, unless a test shows that they cannot meet.
// CHECK: choices.c:[[@LINE+5]]:{{.*}} reordered in 1 stage
// UNROLLED-DAG: choices.c:[[@LINE+4]]:{{.*}} unrolled by 8 behind 1 overlap test: it is left to the pipeline stage
// UNROLLED-DAG: choices.c:[[@LINE+3]]:{{.*}} pipelined in
// UNROLLED-DAG: choices.c:[[@LINE+2]]:{{.*}} not pipelined: it is a remainder
void may_overlap(float *out, const float *in, float k, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[i] * k + 1;
}

// `restrict` on an inlined function says nothing of two iterations.
static inline void step(float *restrict to, const float *restrict from, float k) { *to = *from * k + 1; }
// CHECK: choices.c:[[@LINE+2]]:{{.*}} reordered in 1 stage
void scoped(float *out, const float *in, float k, int n) {
  for (int i = 0; i < n; i++)
    step(out + i, in + i, k);
}

// The offsets show that a store meets only the load of its own iteration.
// CHECK: choices.c:[[@LINE+2]]:{{.*}} pipelined in
void in_place(float *a, float k, int n) {
  for (int i = 0; i < n; i++)
    a[i] = a[i] * k + 1;
}

// CHECK: choices.c:[[@LINE+3]]:{{.*}} not pipelined: it makes a call
float external(float);
void calls(float *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = external(a[i]);
}

// CHECK: choices.c:[[@LINE+2]]:{{.*}} not pipelined: it has a volatile or atomic access
void device(volatile float *port, const float *in, int n) {
  for (int i = 0; i < n; i++)
    *port = in[i] * 3;
}

// CHECK: choices.c:[[@LINE+2]]:{{.*}} not pipelined: its body has branches
void branches(float *restrict out, const float *restrict in, int n) {
  for (int i = 0; i < n; i++)
    if (in[i] > 0)
      out[i] = in[i] * 3;
}

// CHECK: choices.c:[[@LINE+2]]:{{.*}} not pipelined: an instruction has side effects
void assembly(float *a, int n) {
  for (int i = 0; i < n; i++) {
    a[i] *= 3;
    __asm__ volatile("nop");
  }
}

// Thirty coefficients leave two registers for all else.
#define TWO(j) x = x * k[j] + k[j + 1];
#define TEN(j) TWO(j) TWO(j + 2) TWO(j + 4) TWO(j + 6) TWO(j + 8)
// CHECK-NOT: choices.c:[[@LINE+3]]:{{.*}} pipelined in {{[3-6]}} stages
// FORCED: choices.c:[[@LINE+2]]:{{.*}} pipelined in {{[3-6]}} stages
void crowded(float *restrict a, const float *restrict k, int n) {
  for (int i = 0; i < n; i++) {
    float x = a[i];
    TEN(0) TEN(10) TEN(20) a[i] = x;
  }
}
