// Floats that a plan puts side by side must not be packed by LLVM's SLP vectoriser where vectors flush denormals.
// DEFINE: %{m55} = %gyre-cc --target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -O2 -S -o - %s \
// DEFINE:   -mllvm '-gyre-plan=widen(1x4)'
// RUN: %{m55} | FileCheck %s --implicit-check-not='vmul.f32 q'

// CHECK: vmul.f32 s
void multiply(float *a, const float *b, int n) {
  a[-1] = a[-2] = a[-3] = a[-4] = 0;
  for (int i = 0; i < n; i++)
    a[i] *= b[i];
}
