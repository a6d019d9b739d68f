// The stage's place in each back end, and the code that results.
// DEFINE: %{cc} = %gyre-cc -O3 -fno-vectorize -fno-unroll-loops -ffp-contract=off -fno-verbose-asm -S -o - %s \
// DEFINE:   -mllvm -verify-machineinstrs
// DEFINE: %{passes} = %{cc} -o /dev/null -mllvm -debug-pass=Structure
// DEFINE: %{m7} = --target=thumbv7em-none-eabihf -mcpu=cortex-m7
// DEFINE: %{forced} = %{cc} -mllvm -gyre-force-pipeline

// RUN: %{passes} %{m7} 2>&1 | FileCheck %s --check-prefix=PASSES --implicit-check-not=Modulo
// RUN: %{passes} --target=powerpc64le-linux-gnu 2>&1 | FileCheck %s --check-prefix=PASSES --implicit-check-not=Modulo
// RUN: %{passes} --target=aarch64-linux-gnu 2>&1 | FileCheck %s --check-prefix=PASSES
// RUN: %{passes} --target=riscv64-linux-gnu 2>&1 | FileCheck %s --check-prefix=PASSES
// PASSES: gyre-pipeline
// PASSES: Eliminate PHI nodes
// PASSES: PostRA Machine Instruction Scheduler
// PASSES: gyre-unpin

// RUN: %{passes} %{m7} -mllvm -gyre-use-llvm=pipeline 2>&1 | FileCheck %s --check-prefix=LLVM --implicit-check-not=gyre-pipeline
// RUN: %{passes} --target=hexagon 2>&1 | FileCheck %s --check-prefix=LLVM --implicit-check-not=gyre-pipeline
// LLVM: Modulo Software Pipelining
// RUN: %{passes} --target=x86_64-linux-gnu 2>&1 | not grep -E 'gyre-(pipeline|unpin)'

// RUN: %{cc} %{m7} -mllvm -gyre-dump=pipeline 2>&1 | FileCheck %s --check-prefix=DUMP
// DUMP: stage 0, cycle {{[0-9]+}}: {{.*}} VLDRS
// DUMP: ; after gyre-pipeline

// The prologue counts in software, and the hardware loop starts after it.
// RUN: %{forced} --target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 | FileCheck %s --check-prefix=M55 --implicit-check-not=gyre.pin
// M55:      vld
// M55:      beq
// M55:      [[KERNEL:.LBB0_[0-9]+]]:
// M55-DAG:  vld
// M55-DAG:  vstr
// M55:      le lr, [[KERNEL]]
// M55:      vstr

// RUN: %{forced} --target=powerpc64le-linux-gnu -mcpu=pwr9 | FileCheck %s --check-prefix=POWER
// POWER:     mtctr
// POWER:     lfs
// POWER:     bdz
// POWER:     bdnz
// POWER:     stfs

// Debug information changes no instruction.
// DEFINE: %{code} = %gyre-cc -O3 --target=aarch64-linux-gnu -mcpu=cortex-a55 -c %s
// RUN: %{code} -o %t.o && llvm-objcopy -O binary -j .text %t.o %t.plain
// RUN: %{code} -o %t.o -g && llvm-objcopy -O binary -j .text %t.o %t.debug
// RUN: cmp %t.plain %t.debug

void scale(float *restrict out, const float *restrict in, float k, unsigned n) {
  while (n--) {
    const float sum = *in++ + k;
    *out++ = sum * k;
  }
}
