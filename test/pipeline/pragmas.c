// A requested interval holds on any processor, and is that of one iteration of the source.
// DEFINE: %{cc} = %gyre-cc -O2 -fno-vectorize -ffp-contract=off -mllvm -verify-machineinstrs -c -o /dev/null %s \
// DEFINE:   -fno-caret-diagnostics -Rpass=gyre-pipeline -Rpass-missed=gyre-pipeline
// RUN: %{cc} --target=aarch64-linux-gnu -mcpu=cortex-a55 2>&1 | FileCheck %s
// RUN: %{cc} --target=aarch64-linux-gnu -mcpu=neoverse-n1 2>&1 | FileCheck %s
// RUN: %{cc} --target=thumbv7em-none-eabihf -mcpu=cortex-m7 -mllvm -gyre-force-pipeline 2>&1 | FileCheck %s

// CHECK: pragmas.c:[[@LINE+3]]:{{.*}} not pipelined: a pragma forbids it
void disabled(float *restrict out, const float *restrict in, float k, int n) {
#pragma clang loop pipeline(disable)
  for (int i = 0; i < n; i++)
    out[i] = (in[i] + k) * k;
}

// CHECK: pragmas.c:[[@LINE+3]]:{{.*}} pipelined in {{[0-9]}} stages at an interval of 7 cycles
void requested(float *restrict out, const float *restrict in, float k, int n) {
#pragma clang loop pipeline_initiation_interval(7)
  for (int i = 0; i < n; i++)
    out[i] = (in[i] + k) * k;
}

// CHECK: pragmas.c:[[@LINE+3]]:{{.*}} warning: loop not pipelined: an interval of 1 is below the lower bound of {{[0-9]+}} cycles
void too_short(float *restrict out, const float *restrict in, float k, int n) {
#pragma clang loop pipeline_initiation_interval(1)
  for (int i = 0; i < n; i++)
    out[i] = (in[i] + k) * k;
}

// CHECK: pragmas.c:[[@LINE+3]]:{{.*}} warning: loop not pipelined: the interval may be at most 1000 cycles
void too_long(float *restrict out, const float *restrict in, float k, int n) {
#pragma clang loop pipeline_initiation_interval(2000000000)
  for (int i = 0; i < n; i++)
    out[i] = (in[i] + k) * k;
}

// CHECK: pragmas.c:[[@LINE+4]]:{{.*}} warning: loop not pipelined: it makes a call
float external(float);
void calls(float *a, int n) {
#pragma clang loop pipeline_initiation_interval(9)
  for (int i = 0; i < n; i++)
    a[i] = external(a[i]);
}
