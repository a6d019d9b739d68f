// A variable that loses its register is described through the counter that remains, and -g changes no code.
// DEFINE: %{cc} = %gyre-cc -O2 -fno-vectorize -fno-unroll-loops -c %s
// DEFINE: %{target} =
// DEFINE: %{same} = %{cc} %{target} -o %t.o && llvm-objdump -d %t.o > %t.plain \
// DEFINE:   && %{cc} %{target} -g -o %t.o && llvm-objdump -d %t.o | diff %t.plain - \
// DEFINE:   && llvm-dwarfdump --name=index %t.o | FileCheck %s
// REDEFINE: %{target} = --target=x86_64-linux-gnu
// RUN: %{same}
// REDEFINE: %{target} = --target=aarch64-linux-gnu
// RUN: %{same}
// REDEFINE: %{target} = --target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55
// RUN: %{same}

// CHECK: DW_OP_breg{{.*}} DW_OP_div
// CHECK: DW_AT_name ("index")
void stamp(long *to, long n) {
  for (long index = 0; index < n; index++)
    to[3 * index] = to[3 * index] ^ (24 * index);
}
