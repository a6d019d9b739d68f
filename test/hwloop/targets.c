// The instructions that the back ends make of the intrinsics.
// DEFINE: %{cc} = %gyre-cc -O2 -fno-unroll-loops -mllvm -verify-machineinstrs -fno-verbose-asm -S -o - %s \
// DEFINE:   -mllvm -gyre-disable=pipeline
// DEFINE: %{m55} = --target=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55
// RUN: %{cc} %{m55} -fno-vectorize | FileCheck %s --check-prefixes=CHECK,M55
// RUN: %{cc} %{m55} | FileCheck %s --check-prefix=HELIUM
// RUN: %{cc} --target=powerpc64le-linux-gnu -fno-vectorize | FileCheck %s --check-prefixes=CHECK,POWER
// RUN: %{cc} --target=thumbv7em-none-eabihf -mcpu=cortex-m7 | not grep -E "dls|wls|le(tp)?.lr"
// RUN: %{cc} %{m55} -mllvm -gyre-disable=hwloop | not grep -E "dls|wls|le(tp)?.lr"

// CHECK-LABEL: guarded:
// M55:         wls lr, r1,
// M55:         le lr
// POWER:       mtctr
// POWER:       bdnz
// HELIUM:      guarded:
// HELIUM:      {{[dw]}}lstp.32 lr,
// HELIUM:      letp lr
// HELIUM:      wide:
void guarded(int *a, unsigned n) {
  while (n--)
    *a++ *= 3;
}

// CHECK-LABEL: wide:
// M55-NOT:     adc
// M55:         le lr
// POWER:       bdnz
void wide(int *a, unsigned n) {
  for (unsigned long long i = 0; i < n; i++)
    a[i] *= 3;
}

// The array bounds the count, so n is not zero.
// CHECK-LABEL: bottomTested:
// M55:         le lr
// POWER:       bdnz
void bottomTested(int *a, unsigned long n) {
  do
    *a++ *= 3;
  while (--n);
}

// Here n = 0 means a full turn of the counter, which `bdnz` makes and `le` does not.
// CHECK-LABEL: fullTurn:
// M55-NOT:     le lr
// POWER:       bdnz
void fullTurn(volatile int *port, unsigned long n) {
  do
    *port = 1;
  while (--n);
}

// A call may overwrite the counter.
// CHECK-LABEL: calls:
// CHECK-NOT:   {{le lr|bdnz}}
void tick(void);
void calls(unsigned n) {
  while (n--)
    tick();
}
