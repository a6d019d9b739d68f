// Near misses: a reshaping that would change results is refused even when it is forced.
// DEFINE: %{plan} =
// DEFINE: %{name} =
// DEFINE: %{check} = %remarks -mllvm '-gyre-plan=%{plan}' 2>&1 | FileCheck %s --check-prefix=%{name}

// REDEFINE: %{plan} = interchange
// REDEFINE: %{name} = SWAP
// RUN: %{check}
// REDEFINE: %{plan} = tile@1(16)
// RUN: %{check}
// REDEFINE: %{plan} = jam(2)
// RUN: %{check}
// SWAP: :[[@LINE+2]]:3: remark: {{.*}}; plan
void straight(float a[256][256]) {
  for (int i = 1; i < 256; i++)
    for (int j = 0; j < 255; j++)
      a[i][j] = a[i - 1][j] + 1;
}

// Row i reads what row i - 1 writes one column later.
// SWAP: :[[@LINE+2]]:3: remark: outer loop not vectorized
void slanted(float a[256][256]) {
  for (int i = 1; i < 256; i++)
    for (int j = 0; j < 255; j++)
      a[i][j] = a[i - 1][j + 1] + 1;
}

// REDEFINE: %{plan} = distribute
// REDEFINE: %{name} = APART
// RUN: %{check}
// APART: :[[@LINE+2]]:3: remark: {{.*}}; plan
void feedsForward(float a[restrict 256][256], float b[restrict 256][256]) {
  for (int i = 1; i < 256; i++) {
    for (int j = 0; j < 256; j++)
      a[i][j] *= 2;
    for (int j = 0; j < 256; j++)
      b[i][j] += a[i - 1][j];
  }
}

// APART: :[[@LINE+2]]:3: remark: outer loop not vectorized
void feedsBack(float a[restrict 256][256], float b[restrict 256][256]) {
  for (int i = 1; i < 256; i++) {
    for (int j = 0; j < 256; j++)
      a[i][j] *= b[i - 1][j];
    for (int j = 0; j < 256; j++)
      b[i][j] += a[i][j];
  }
}

// REDEFINE: %{plan} = reroll
// REDEFINE: %{name} = REROLL
// RUN: %{check}
// REROLL: :[[@LINE+2]]:3: remark: loop not vectorized: its body is not several copies of one
void unlikeCopies(float *restrict a, const float *b, long n) {
  for (long i = 0; i < n; i += 2) {
    a[i] += b[i];
    a[i + 1] -= b[i + 1];
  }
}

// REDEFINE: %{plan} = search(8x2)
// REDEFINE: %{name} = SEARCH
// RUN: %{check}
// SEARCH: :[[@LINE+3]]:3: remark: loop not vectorized
long storesAhead(int *a, long n) {
  long i = 0;
  for (; i < n && a[i] != 0; i++)
    a[i + 2] -= 1;
  return i;
}

// SEARCH: :[[@LINE+3]]:3: remark: loop not vectorized
long findsInDevice(const volatile int *a, long n) {
  long i = 0;
  while (i < n && a[i] != 0)
    i++;
  return i;
}

// REDEFINE: %{plan} = strip(4)+corner@1+expand@1
// REDEFINE: %{name} = CORNER
// RUN: %{check}
// The rectangle would read what an earlier row of its strip has yet to store.
// CORNER: :[[@LINE+2]]:3: remark: outer loop not vectorized: the load {{.*}} depends on the store
void readsNewest(float *restrict x, const float *lower, long n) {
  for (long i = 0; i < n; i++) {
    float rest = 0;
    for (long j = 0; j < i; j++)
      rest -= lower[j] * x[i - 1 - j];
    x[i] = rest;
  }
}

// REDEFINE: %{plan} = wave(4)
// REDEFINE: %{name} = WAVE
// RUN: %{check}
// The first element needs the last one of the step before.
// WAVE: :[[@LINE+2]]:3: remark: outer loop not vectorized
void wrapsAround(float *a, long n, int steps) {
  for (int t = 0; t < steps; t++) {
    a[0] = a[n];
    for (long i = 1; i <= n; i++)
      a[i] += a[i + 1];
  }
}

// REDEFINE: %{plan} = rows
// REDEFINE: %{name} = ROWS
// RUN: %{check}
// ROWS: :[[@LINE+2]]:3: remark: outer loop not vectorized: {{.*}} may touch the same memory
void rowsOnBothSides(float **to, float **from, long n) {
  for (long i = 0; i < n; i++)
    for (long j = 0; j < n; j++)
      to[i][j] += from[i][j];
}

// REDEFINE: %{plan} = collapse
// REDEFINE: %{name} = COLLAPSE
// RUN: %{check}
// COLLAPSE: :[[@LINE+2]]:3: remark: outer loop not vectorized: its rows do not follow each other without a gap
void paddedRows(float *a, long rows, long columns) {
  for (long i = 0; i < rows; i++)
    for (long j = 0; j < columns; j++)
      a[i * (columns + 1) + j] *= 2;
}

// REDEFINE: %{plan} = hold
// REDEFINE: %{name} = HOLD
// RUN: %{check}
// The count is seen along the way, and may not be loaded unless some element passes.
// HOLD: :[[@LINE+2]]:3: remark: loop not vectorized: it has no fixed cell
void numberThem(int *count, float *x, long n) {
  for (long i = 0; i < n; i++)
    if (x[i] > 0)
      x[i] = (float)++*count;
}
