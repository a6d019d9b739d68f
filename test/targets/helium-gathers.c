// LLVM's lowering of gathers must not scale the counter that the exit test reads.
// RUN: %gyre-cc --target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -O2 -mllvm '-gyre-plan=widen(4m)' \
// RUN:   -S -emit-llvm -o - %s | FileCheck %s

// CHECK-LABEL: @addBlock(
// CHECK: @llvm.fake.use(i32
// CHECK: @llvm.masked.gather
void addBlock(unsigned *restrict to, const unsigned *restrict from, int rows, int columns, int pitch) {
  for (int y = 0; y < rows; y++)
    for (int x = 0; x < columns; x++)
      to[y * pitch + x] += from[y * pitch + x];
}

// CHECK-LABEL: @contiguous(
// CHECK-NOT: @llvm.fake.use(i32
void contiguous(unsigned *restrict to, const unsigned *restrict from, int n) {
  for (int i = 0; i < n; i++)
    to[i] += from[i];
}
