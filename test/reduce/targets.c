// The inner loops that each target ends up with.
// DEFINE: %{cc} = %gyre-cc -O2 -fno-vectorize -fno-unroll-loops -mllvm -verify-machineinstrs -S -o - %s
// RUN: %{cc} --target=x86_64-linux-gnu -fno-verbose-asm | FileCheck %s --check-prefixes=CHECK,X86
// RUN: %{cc} --target=aarch64-linux-gnu -fno-verbose-asm | FileCheck %s --check-prefixes=CHECK,A64
// RUN: %{cc} --target=riscv64-linux-gnu -fno-verbose-asm | FileCheck %s --check-prefixes=CHECK,RISCV
// RUN: %{cc} --target=powerpc64le-linux-gnu -fno-verbose-asm | FileCheck %s --check-prefixes=CHECK,POWER
// RUN: %{cc} --target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -fno-verbose-asm \
// RUN:   | FileCheck %s --check-prefixes=CHECK,M55

// CHECK-LABEL: copy:
// X86:        movl (%rsi,[[INDEX:%r..]],4), %
// X86:        movl %{{.*}}, (%rdi,[[INDEX]],4)
// X86-NEXT:   incq [[INDEX]]
// A64:        ldr {{w[0-9]+}}, [x1], #4
// A64-NEXT:   subs
// A64:        str {{w[0-9]+}}, [x0], #4
// A64-NEXT:   b.ne
// RISCV:      lw {{.*}}, 0(a1)
// RISCV-DAG:  addi a0, a0, 4
// RISCV-DAG:  addi a1, a1, 4
// RISCV-NEXT: bne a{{[01]}}, a{{[0-9]}},
// POWER:      lwzu
// POWER:      stwu
// POWER-NEXT: bdnz
// M55:        ldr {{r[0-9]+}}, [r1], #4
// M55:        str {{r[0-9]+}}, [r0], #4
// M55-NEXT:   le lr
void copy(int *restrict to, const int *restrict from, unsigned long n) {
  for (unsigned long i = 0; i < n; i++)
    to[i] = ~from[i];
}

// A run-time stride needs no multiplication.
// CHECK-LABEL: column:
// CHECK-NOT:   mul
long column(const long *from, long pitch, long n) {
  long sum = 0;
  for (long i = 0; i < n; i++)
    sum += from[i * pitch];
  return sum;
}

// Where each row takes an addition anyway, a chain needs one register for twenty rows.
// CHECK-LABEL: rows:
// RISCV-NOT:   (sp)
// CHECK:       .Lfunc_end
#define ROWS(k)                                                                                              \
  from[i + (k) * pitch] ^ from[i + ((k) + 1) * pitch] ^ from[i + ((k) + 2) * pitch] ^                        \
      from[i + ((k) + 3) * pitch]
void rows(char *to, const char *from, long pitch, long n) {
  for (long i = 0; i < n; i++)
    to[i] = ROWS(0) ^ ROWS(4) ^ ROWS(8) ^ ROWS(12) ^ ROWS(16);
}
