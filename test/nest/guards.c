// RUN: %remarks 2>&1 | FileCheck %s
// RUN: %nests 2>&1 | FileCheck %s --check-prefix=NEST

struct Buffer {
  unsigned char *data;
  unsigned long size;
};

// CHECK: :[[@LINE+4]]:3: remark: vectorized loop ({{.*}}), behind 3 overlap tests
// NEST-LABEL: nest in boundsInStruct
// NEST-COUNT-3: keeping [{{.*}}] in a value
void boundsInStruct(struct Buffer *to, const struct Buffer *from) {
  for (unsigned long i = 0; i < from->size; i++)
    to->data[i] = from->data[i] ^ 0x55;
}

// CHECK: :[[@LINE+2]]:3: remark: vectorized loop ({{.*}}), behind {{.*}} overlap tests
void counterInStruct(struct Buffer *to, const unsigned char *from, int n) {
  for (int i = 0; i < n; i++)
    to->data[to->size++] = from[i] + 1;
}

// CHECK: :[[@LINE+2]]:3: remark: vectorized loop ({{.*}}), behind 1 overlap test
void totalInMemory(int *total, const int *a, int n) {
  for (int i = 0; i < n; i++)
    *total += a[i];
}

// The struct may not exist unless some element is set, so nothing may be loaded from it early.
// CHECK: :[[@LINE+2]]:3: remark: loop not vectorized: {{.*}} no test before the loop can tell
void structUnderCondition(const struct Buffer *to, const unsigned char *on, int n) {
  for (int i = 0; i < n; i++)
    if (on[i])
      to->data[i] = 1;
}

// CHECK: :[[@LINE+4]]:3: remark: vectorized loop ({{.*}}), behind 1 test of sizes and strides
// NEST-LABEL: nest in callerStride
// NEST: assuming eq(%step, 1)
void callerStride(float *restrict y, const float *restrict x, int n, int step) {
  for (int i = 0; i < n; i++)
    y[i] += x[i * step];
}

// A row length is never taken to be one.
// NEST-LABEL: nest in walksColumn
// NEST-NOT: assuming eq
// NEST-LABEL: nest in mayWrap
void use(float *);
void walksColumn(float *m, int rows, int pitch, int columns) {
  for (int c = 0; c < columns; c++) {
    for (int r = 0; r < rows; r++)
      m[r * pitch + c] *= 2;
    use(m);
  }
}

// CHECK: :[[@LINE+2]]:3: remark: vectorized loop ({{.*}}), behind 2 tests of sizes and strides
void mayWrap(float *restrict y, const float *restrict x, unsigned n, unsigned first) {
  for (unsigned i = 0; i < n; i++)
    y[i] = x[first + i] * 2;
}

// CHECK: :[[@LINE+2]]:3: remark: vectorized loop
void boundsChecked(int *restrict y, const int *restrict x, unsigned long n, unsigned long length) {
  for (unsigned long i = 0; i < n; i++) {
    if (i >= length)
      __builtin_trap();
    y[i] = x[i] + 1;
  }
}

// The guard runs once for all rows. If it fails, each row tests for itself.
// CHECK: :[[@LINE+3]]:3: remark: vectorized the loop on line {{.*}}, with one guard for the whole nest
// CHECK: :[[@LINE+3]]:5: remark: vectorized loop {{.*}} behind {{.*}} (runs where the enclosing loop's plan does not)
void shortRows(float *y, float *a, float *b, float *c, int rows, int p, int q, int r, int s) {
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < 64; j++)
      y[i * p + j] = a[i * q + j] + b[i * r + j] * c[i * s + j];
}
