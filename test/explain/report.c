// What `gyre explain` says of each kind of loop.
// RUN: cd %S && %gyre explain report.c -- -O3 --target=x86_64-linux-gnu -march=x86-64-v3 \
// RUN:   -mllvm -gyre-verify | FileCheck %s --strict-whitespace

// clang-format off
// CHECK:      {{^}}report.c:[[#L:@LINE+8]]:3: vectorized: loop ({{.*}}); predicted gain {{[0-9.]+}}x
// CHECK-NEXT: {{^}}{{ *}}[[#L]] |   for (int i = 0; i < n; i++)
// CHECK-NEXT: {{^}}      |   ^
// CHECK-NEXT:   limit: memory bandwidth ({{.*}} cycles in each vector iteration)
// CHECK-NEXT:   guard: 'from' and 'to' are far enough apart{{$}}
// CHECK-NEXT:    plan: -mllvm '-gyre-plan=report.c:[[#L]]:widen({{.*}})'
// CHECK-NEXT:  forbid: -mllvm -gyre-plan=report.c:[[#L]]:none
void scale(float *to, const float *from, int n) {
  for (int i = 0; i < n; i++)
    to[i] = 2 * from[i];
}

// CHECK:      report.c:[[#L:@LINE+9]]:3: {{.*}}
// CHECK:      report.c:[[#L+1]]:16: note: the load from 'level' is here
// CHECK-NEXT: |     level[i] = level[i - 1] * decay[i];
// CHECK-NEXT: |                ^
// CHECK-NEXT: report.c:[[#L+1]]:14: note: the store to 'level' is here
// CHECK:      the load from 'level' on line [[#L+1]] depends on the store to 'level' {{.*}} the iteration before
// CHECK-NEXT: limit: a latency chain through what is stored to 'level'
// CHECK-NOT:  help:
void fade(float *level, const float *decay, int n) {
  for (int i = 1; i < n; i++)
    level[i] = level[i - 1] * decay[i];
}

// CHECK:      report.c:[[#L:@LINE+6]]:3: vectorized: outer loop
// CHECK:      limit: a latency chain through 'sum'
// CHECK:      report.c:[[#L+2]]:5: vectorized: by the plan for the loop on line [[#L]]
// CHECK-NOT:  plan:
void filter(float *out, const float *in, const float *taps, int n, int width) {
  // A sum in order, for each output.
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int t = 0; t < width; t++)
      sum += taps[t] * in[i + t];
    out[i] = sum;
  }
}

struct image { unsigned char *pixels; long size; };
// CHECK:      report.c:[[#@LINE+3]]:3: vectorized
// CHECK:      guard: {{.*}}'from->pixels' and 'to->pixels' are far enough apart
void invert(struct image *to, const struct image *from) {
  for (long i = 0; i < from->size; i++)
    to->pixels[i] = ~from->pixels[i];
}

// CHECK:      report.c:[[#@LINE+3]]:3: vectorized
// CHECK:      limit: the divider
void divide(double *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] /= 3;
}

void show(int value);
// CHECK:      report.c:[[#@LINE+8]]:3: removed: deleted it
// CHECK:      report.c:[[#@LINE+8]]:3: removed: LLVM replaced its stores by memset
// CHECK:      report.c:[[#@LINE+8]]:3: removed: fully unrolled
// CHECK:      report.c:[[#@LINE+8]]:3: not vectorized: it calls show
// CHECK:      report.c:[[#@LINE+7]]:31: note: the call is here
// CHECK:      plan: -mllvm -gyre-plan=report.c:[[#@LINE+6]]:none
int vanish(int *a, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) sum += 3;
  for (int i = 0; i < n; i++) a[i] = 0;
  for (int i = 0; i < 3; i++) a[i] += i;
  for (int i = 0; i < n; i++) show(a[i]);
  return sum;
}

int next(void);
// LLVM merges the two ways round this loop, and then takes the next line for its start.
// CHECK:      report.c:[[#@LINE+3]]:3: not vectorized: it calls next
// CHECK:      plan: -mllvm -gyre-plan=report.c:[[#@LINE+3]]:none
int skip(int *at) {
  for (;;) {
    int x = *at ? next() : 0;
    if (x == 255)
      return 1;
    if (x == 0) at[1]++;
  }
}

// CHECK:      report.c:[[#@LINE+5]]:3: vectorized
// CHECK:      in: twice, thrice{{$}}
// CHECK-NOT:  report.c:[[#@LINE+3]]:3
// CHECK:      12 loops:
static inline void multiply(int *a, int n, int factor) {
  for (int i = 0; i < n; i++)
    a[i] *= factor;
}
void twice(int *a, int n) { multiply(a, n, 5); }
void thrice(int *a, int n) { multiply(a, n, 9); }
