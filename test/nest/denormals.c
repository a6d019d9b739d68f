// Helium and 32-bit NEON flush denormals, so floats go into vectors only where the user allows that.
// DEFINE: %{arm} = %gyre-cc -O2 -ffreestanding -c -o /dev/null -Rpass=gyre-nest -Rpass-missed=gyre-nest %s
// RUN: %{arm} --target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 2>&1 | FileCheck %s --check-prefixes=CHECK,KEPT
// RUN: %{arm} --target=armv7a-linux-gnueabihf -mfpu=neon 2>&1 | FileCheck %s --check-prefixes=CHECK,KEPT
// RUN: %{arm} --target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -ffast-math 2>&1 | FileCheck %s --check-prefixes=CHECK,FLUSHED
// RUN: %{arm} --target=aarch64-linux-gnu 2>&1 | FileCheck %s --check-prefixes=CHECK,FLUSHED

// KEPT: :[[@LINE+3]]:3: remark: loop not vectorized: this machine's vectors flush denormal numbers
// FLUSHED: :[[@LINE+2]]:3: remark: vectorized loop
void scaleFloats(float *y, int n) {
  for (int i = 0; i < n; i++)
    y[i] *= 3;
}

// CHECK: :[[@LINE+2]]:3: remark: vectorized loop
void scaleIntegers(int *y, int n) {
  for (int i = 0; i < n; i++)
    y[i] *= 3;
}
