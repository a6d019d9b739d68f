// The POWER back end extends a pair of bytes as if they were halfwords when it converts them to floats.
// DEFINE: %{compile} = %gyre-cc --target=powerpc64le-linux-gnu -mcpu=pwr9 -O2 -c -o /dev/null %s \
// DEFINE:   -Rpass=gyre-nest -Rpass-missed=gyre-nest
// RUN: %{compile} -mllvm '-gyre-plan=widen(2)' 2>&1 | FileCheck %s --check-prefix=TWO
// RUN: %{compile} -mllvm '-gyre-plan=widen(4)' 2>&1 | FileCheck %s --check-prefix=FOUR

// TWO: converts two signed bytes wrongly
// FOUR: plan widen(4)
void convert(float *restrict a, const signed char *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] = (signed char)(b[i] - 1);
}
