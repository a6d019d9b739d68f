// What each kind of access and operation becomes.
// RUN: %ir -mllvm '-gyre-plan=widen(8)' -fno-math-errno -fveclib=libmvec | FileCheck %s

// CHECK-LABEL: @reversed(
// CHECK: shufflevector <8 x i32> {{.*}} <i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
void reversed(int *restrict y, const int *restrict x, int n) {
  for (int i = 0; i < n; i++)
    y[i] = x[n - i];
}

// CHECK-LABEL: @wholeRecords(
// CHECK: load <24 x float>
// CHECK: store <16 x float>
void wholeRecords(float *restrict y, const float *restrict x, int n) {
  for (int i = 0; i < n; i++) {
    y[2 * i] = x[3 * i] + x[3 * i + 1];
    y[2 * i + 1] = x[3 * i] - x[3 * i + 2];
  }
}

// Nothing is read beyond the last element, or written between elements.
// CHECK-LABEL: @recordsWithGaps(
// CHECK-NOT: load <16 x float>
// CHECK-COUNT-2: load <8 x float>
// CHECK-NOT: store <
void recordsWithGaps(float *restrict y, const float *restrict x, int n) {
  for (int i = 0; i < n; i++)
    y[2 * i] = x[2 * i] + 1;
}

// CHECK-LABEL: @conditional(
// CHECK: @llvm.masked.load.v8i64
// CHECK: [[SAFE:%.*]] = select <8 x i1> {{.*}}splat (i64 1)
// CHECK: sdiv <8 x i64> {{.*}}, [[SAFE]]
// CHECK: @llvm.masked.store.v8i64
void conditional(long *restrict y, const long *restrict x, const long *restrict by, int n) {
  for (int i = 0; i < n; i++)
    if (by[i] > 0)
      y[i] = x[i] / by[i];
}

// CHECK-LABEL: @switched(
// CHECK: store <8 x i32>
void switched(int *restrict y, const int *restrict x, int n) {
  for (int i = 0; i < n; i++)
    switch (x[i]) {
    case 1:
    case 9:
      y[i] += 4;
      break;
    case 200:
      y[i] *= 3;
      break;
    default:
      y[i] ^= 1;
    }
}

// CHECK-LABEL: @narrowed(
// CHECK: mul{{.*}} <8 x i16>
// CHECK-NOT: <8 x i32>
void narrowed(unsigned char *restrict y, const unsigned char *restrict a, const unsigned char *restrict b,
              int n) {
  for (int i = 0; i < n; i++)
    y[i] = (a[i] * 77 + b[i] * 179) / 255;
}

// CHECK-LABEL: @library(
// CHECK: call {{.*}}<8 x float> @_ZGVdN8v_sinf(
void library(float *restrict y, const float *restrict x, int n) {
  for (int i = 0; i < n; i++)
    y[i] = __builtin_sinf(x[i]);
}

// CHECK-LABEL: @inOrder(
// CHECK: call float @llvm.vector.reduce.fadd.v8f32(
float inOrder(const float *x, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++)
    sum += x[i];
  return sum;
}
