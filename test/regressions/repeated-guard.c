// The test of a table's rows comes to the same condition as the guard, and each needs a branch of its own.
// RUN: %gyre-cc --target=x86_64-linux-gnu -O2 -c -o /dev/null -mllvm -gyre-plan=rows -Rpass=gyre-nest %s 2>&1 \
// RUN:   | FileCheck %s

// CHECK: behind 1 test of sizes and strides; {{.*}}plan rows
void subtract(double **table, const double *__restrict factors, long column, long m) {
  for (unsigned i = 0; i != m; i++)
    table[i][column] -= factors[i];
}
