// LLVM's strength reduction and hardware loops are never scheduled, nor is the analysis that only they use.
// DEFINE: %{retired} = --implicit-check-not='{{Loop Strength Red|Induction Variable Users|Hardware Loop Ins}}'
// DEFINE: %{alone} = 2>&1 | FileCheck %s %{retired} --check-prefix=REDUCE --implicit-check-not=gyre-hwloop
// DEFINE: %{both} = 2>&1 | FileCheck %s %{retired} --check-prefixes=REDUCE,HWLOOP
// DEFINE: %{passes} = -mllvm -debug-pass=Structure
// DEFINE: %{cc} = %gyre-cc -O2 -c -o /dev/null %s %{passes}
// DEFINE: %{power} = --target=powerpc64le-linux-gnu
// REDUCE: {{^ +}}gyre-reduce
// HWLOOP: {{^ +}}gyre-hwloop

// RUN: %{cc} --target=x86_64-linux-gnu %{alone}
// RUN: %{cc} --target=aarch64-linux-gnu %{alone}
// RUN: %{cc} --target=riscv64-linux-gnu %{alone}
// RUN: %{cc} %{power} %{both}
// RUN: %{cc} --target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 %{both}

// RUN: %gyre-cc -O2 %{power} -fPIC -flto -c %s -o %t.full.o
// RUN: %gyre-cc -O2 %{power} -fPIC -flto=thin -c %s -o %t.thin.o
// RUN: llc -load-pass-plugin=%plugin -debug-pass=Structure %t.full.o -o /dev/null %{both}
// DEFINE: %{link} = %gyre-cc -O2 %{power} -shared -nostdlib -o %t.so -Xlinker -mllvm=-debug-pass=Structure
// RUN: %{link} -flto %t.full.o %{both}
// RUN: %{link} -flto=thin %t.thin.o %{both}

// RUN: %{cc} %{power} -O0 2>&1 | not grep -e gyre-reduce -e gyre-hwloop
// RUN: %{cc} %{power} -mllvm -gyre-disable=hwloop %{alone}
// RUN: %{cc} %{power} -mllvm -gyre-use-llvm=reduce,hwloop 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LLVM --implicit-check-not='{{gyre-reduce|gyre-hwloop}}'
// LLVM: Loop Strength Reduction
// LLVM: Hardware Loop Insertion

// DEFINE: %{plain} = %gyre-cc -O1 %{power} -c -o /dev/null %s
// RUN: %{plain} -mllvm -gyre-time 2>&1 | FileCheck %s --check-prefix=TIME
// TIME-DAG: gyre-reduce
// TIME-DAG: gyre-hwloop
// RUN: %{plain} -mllvm -gyre-dump=reduce,hwloop 2>&1 | FileCheck %s --check-prefix=DUMP
// DUMP: ; cost {{.*}} registers free
// DUMP: ; after gyre-reduce
// DUMP: ; after gyre-hwloop
// DUMP: llvm.loop.decrement
// RUN: %{plain} -mllvm -gyre-transform-limit=0 -Rpass=gyre 2>&1 | count 0

// Targets that nothing is tuned for still get valid code.
// DEFINE: %{other} = %gyre-cc -O2 -S -o /dev/null %s -mllvm -gyre-ignore-cost -Rpass=gyre-reduce
// DEFINE: %{reduced} = -mllvm -verify-machineinstrs 2>&1 | FileCheck %s --check-prefix=OTHER
// RUN: %{other} --target=i686-linux-gnu %{reduced}
// RUN: %{other} --target=wasm32 %{reduced}
// RUN: %{other} --target=amdgcn-amd-amdhsa -mcpu=gfx1030 -nogpulib %{reduced}
// RUN: %{other} --target=s390x-linux-gnu %{reduced}
// RUN: %{other} --target=thumbv6m-none-eabi %{reduced}
// RUN: %{other} --target=msp430 %{reduced}
// OTHER: remark: reduced to

void gather(int *restrict to, const int *restrict from, long pitch, long n) {
  for (long i = 0; i < n; i++)
    to[i] = from[i * pitch];
}
