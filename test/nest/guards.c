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

// The rows that jamming leaves need no tests of their own, least of all of which array has the longer rows.
// CHECK: :[[@LINE+2]]:3: remark: jammed {{.*}}behind 3 overlap tests and 1 test of sizes
void dense(float *out, const float *in, const float *weights, const float *bias, int rows, int m, int n) {
  for (int row = 0; row < rows; row++)
    for (int j = 0; j < n; j++) {
      float sum = bias[j];
      for (int k = 0; k < m; k++)
        sum += in[row * m + k] * weights[j * m + k];
      out[row * n + j] = sum;
    }
}

// With no rows left over, the range that the last strip's test excludes is empty, and the test must pass.
// CHECK: :[[@LINE+6]]:3: remark: cut the loop {{.*}} into strips of 8
// NEST-LABEL: nest in bitmap
// NEST: [[APART:v[0-9]+]]: i1 = ugt(i64({{.*}}), i64([[SPAN:.*%rows - 1]]))
// NEST-NEXT: [[EMPTY:v[0-9]+]]: i1 = sge(-1, i64([[SPAN]]))
// NEST-NEXT: or([[APART]], [[EMPTY]])
void bitmap(unsigned char *bits, const int *column, unsigned long rows) {
  for (unsigned long r = 0; r < rows; r++)
    bits[r / 8] |= (column[r] > 0) << (r % 8);
}
