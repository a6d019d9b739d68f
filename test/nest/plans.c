// A plan's text forces it, and bad text is refused with its cause.
void addRows(float *restrict y, const float *restrict x, int rows, int n) {
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < n; j++)
      y[j] += x[i * n + j];
}

// RUN: %remarks -mllvm '-gyre-plan=plans.c:4:widen(4x3,2)' 2>&1 | FileCheck %s --check-prefix=INNER
// INNER: :4:5: remark: vectorized loop (4 lanes x 3, then 2 lanes){{.*}} plan widen(4x3,2)
// RUN: %remarks -mllvm '-gyre-plan=3:widen@1(16)' 2>&1 | FileCheck %s --check-prefix=FROM-OUTSIDE
// FROM-OUTSIDE: :3:3: remark: vectorized the loop on line 4 {{.*}} plan widen@1(16)
// RUN: %remarks -mllvm -gyre-plan=copy 2>&1 | FileCheck %s --check-prefix=COPY
// COPY: :3:3: remark: copied nest
// RUN: %remarks -mllvm -gyre-plan=4:none 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: :4:5: remark: loop not vectorized: -gyre-plan says to leave it alone
// RUN: %remarks -mllvm '-gyre-plan=4:widen@2(4)' 2>&1 | FileCheck %s --check-prefix=ILLEGAL
// ILLEGAL: :4:5: warning: loop not vectorized: the nest has no loop number 2

// RUN: not %remarks -mllvm '-gyre-plan=widen(3)' 2>&1 | FileCheck %s --check-prefix=LANES
// LANES: the lanes in '3' must be a power of two
// RUN: not %remarks -mllvm '-gyre-plan=widen(4,8)' 2>&1 | FileCheck %s --check-prefix=ORDER
// ORDER: the step '8' is wider than the one before it
// RUN: not %remarks -mllvm -gyre-plan=here:copy 2>&1 | FileCheck %s --check-prefix=WHERE
// WHERE: 'here' is not 'inner', a line, or FILE:LINE

// RUN: %remarks -mllvm -gyre-list-transforms -mllvm -gyre-transform-limit=0 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LIMIT --implicit-check-not='remark: vectorized'
// LIMIT: gyre: transform {{[0-9]+}} (held back): gyre-nest in addRows at {{.*}}plans.c:

// RUN: %remarks -fsave-optimization-record -foptimization-record-file=%t.yaml 2>/dev/null
// RUN: FileCheck %s --check-prefix=RECORD --implicit-check-not=loop-vectorize < %t.yaml
// RECORD: Pass: gyre-nest
// RECORD: Name: Vectorized
