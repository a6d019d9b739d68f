// Delay lines in local arrays: the decision, and then the result against -O0.
// RUN: %gyre-cc -O2 -S -emit-llvm -o %t.ll %s -fno-caret-diagnostics -Rpass=gyre-simplify 2>&1 \
// RUN:   | grep shifted | FileCheck %s --implicit-check-not=remark
// RUN: FileCheck %s --check-prefix=IR --input-file %t.ll
// RUN: %differential %s -c 'scalar|O2'
#include "../differential/corpus/kernel.h"

// IR-LABEL: @upwards(
// IR-NOT: alloca
void upwards(double *a, double gain, Index n) {
  double line[4] = {0, 1, 2, 3};
  // CHECK: shifts.c:[[@LINE+1]]:{{.*}} remark: shifted a local array by elements
  for (Index i = 0; i < n; i++) {
    line[0] = a[i];
    for (int k = 1; k < 4; k++)
      line[0] += line[k] * gain;
    a[i] = line[0];
    for (int k = 3; k > 0; k--)
      line[k] = line[k - 1];
  }
}

// IR-LABEL: @downwards_by_two(
// IR-NOT: alloca
void downwards_by_two(uint16_t *a, Index n) {
  uint16_t line[7] = {1, 2, 3, 4, 5, 6, 7};
  // CHECK: shifts.c:[[@LINE+1]]:{{.*}} remark: shifted a local array by elements
  for (Index i = 0; i < n; i++) {
    __builtin_memmove(line, line + 2, 5 * sizeof *line);
    line[5] = a[i];
    line[6] = a[i] ^ line[1];
    a[i] = line[0] + line[3];
  }
}

// IR-LABEL: @by_part_of_an_element(
void by_part_of_an_element(unsigned *a, Index n) {
  unsigned line[4] = {1, 2, 3, 4};
  for (Index i = 0; i < n; i++) {
    __builtin_memmove((char *)line + 1, line, 3 * sizeof *line);
    line[0] ^= a[i];
    a[i] = line[2] + line[3];
  }
}

// The array must stay in memory.
void indexed_by_data(unsigned *a, Index n) {
  unsigned line[4] = {1, 2, 3, 4};
  for (Index i = 0; i < n; i++) {
    __builtin_memmove(line + 1, line, 3 * sizeof *line);
    line[0] = a[i];
    a[i] = line[a[i] % 4];
  }
}
