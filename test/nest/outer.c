// One vectoriser serves every level, whichever way the nest is written.
// RUN: %remarks 2>&1 | FileCheck %s

// CHECK: :[[@LINE+2]]:3: remark: vectorized outer loop
void fir(float *y, const float *x, unsigned long n, const float *tap, unsigned long taps) {
  for (unsigned long i = 0; i < n; i++) {
    float sum = 0;
    for (unsigned long t = 0; t < taps; t++)
      sum += tap[t] * x[i + t];
    y[i] = sum;
  }
}

// CHECK: :[[@LINE+2]]:3: remark: vectorized outer loop
void firByPointers(float *y, const float *x, int n, const float *tap, int taps) {
  while (n-- > 0) {
    const float *in = x++, *weight = tap;
    float sum = 0;
    for (int left = taps; left > 0; left--)
      sum = *in++ * *weight++ + sum;
    *y++ = sum;
  }
}

// CHECK: :[[@LINE+3]]:5: remark: vectorized outer loop
void productInMemory(double *c, const double *a, const double *b, unsigned n) {
  for (unsigned i = 0; i < n; i++)
    for (unsigned j = 0; j < n; j++) {
      c[i * n + j] = 0;
      for (unsigned k = 0; k < n; k++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];
    }
}

// CHECK: :[[@LINE+2]]:3: remark: {{.*}}vectorized outer loop
void runningColumns(float a[256][256]) {
  for (int j = 0; j < 256; j++)
    if (a[0][j] > 0)
      for (int i = 1; i < 256; i++)
        a[i][j] += a[i - 1][j];
}

// Column j reads what column j - 1 writes later.
// CHECK-NOT: vectorized outer loop
void slantedColumns(float a[256][256]) {
  for (int j = 1; j < 256; j++)
    for (int i = 1; i < 255; i++)
      a[i][j] = a[i - 1][j] * a[i + 1][j - 1];
}

// Unrolled first, its shifts would fold, and the loop around it would have to gather.
// CHECK: :[[@LINE+4]]:5: remark: vectorized loop
void signs(unsigned *words, const float *values, long n) {
  for (long w = 0; w < n; w++) {
    unsigned bits = 0;
    for (int b = 0; b < 32; b++)
      bits |= (unsigned)(values[w * 32 + b] > 0) << b;
    words[w] = bits;
  }
}
