// Back ends crash on a scalable vector whose elements they lack.
// DEFINE: %{compile} = %gyre-cc -O2 -ffreestanding -c -o /dev/null -Rpass=gyre-nest -Rpass-missed=gyre-nest %s
// DEFINE: %{forced} = -mllvm '-gyre-plan=widen(v4)' 2>&1 | FileCheck %s
// RUN: %{compile} --target=aarch64-linux-gnu -march=armv9-a+sve2
// RUN: %{compile} --target=aarch64-linux-gnu -march=armv9-a+sve2 %{forced}
// RUN: %{compile} --target=riscv64-linux-gnu -march=rv64gcv
// RUN: %{compile} --target=riscv64-linux-gnu -march=rv64gcv %{forced}
// RUN: %{compile} --target=riscv64-linux-gnu -march=rv64gc_zve32x_zvl128b -mllvm -gyre-ignore-cost

void high_products(unsigned long *restrict a, const unsigned long *b, int n) {
  // CHECK: [[#@LINE+1]]:{{.*}} scalable vectors do not allow
  for (int i = 0; i < n; i++)
    a[i] = (unsigned __int128)a[i] * b[i] >> 64;
}

void odd_width(unsigned *restrict a, const unsigned *b, int n) {
  // CHECK: [[#@LINE+1]]:{{.*}} plan widen(v4)
  for (int i = 0; i < n; i++)
    a[i] = (unsigned _BitInt(24))a[i] * (unsigned _BitInt(24))b[i];
}
