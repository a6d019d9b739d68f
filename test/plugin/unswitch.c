// The nest stage sees an outer loop whole; it is unswitched afterwards.
// DEFINE: %{cc} = %gyre-cc --target=x86_64-linux-gnu -O3 -fno-unroll-loops -S -emit-llvm %s
// RUN: %{cc} -o /dev/null -mllvm -print-before=gyre-nest 2>&1 | FileCheck %s --check-prefix=NEST
// RUN: %{cc} -o - | FileCheck %s --check-prefix=END

void row(int), cell(int);

// NEST-COUNT-1: call void @cell
// NEST-NOT: call void @cell
// END-COUNT-2: call void @cell
void visit(int n, int announce) {
  for (int i = 0; i < 100; i++) {
    if (announce)
      row(i);
    for (int j = 0; j < 100; j++)
      cell(j);
  }
}
