// Dependences have a distance or a direction at every level, however the array is spelled.
// RUN: %nests -mllvm -gyre-plan=copy 2>&1 | FileCheck %s

// CHECK-LABEL: nest in fixedRows at {{.*}}:3{{$}}
// CHECK: dependences
// CHECK-NEXT: (1, -2): the store to 'a' on line [[@LINE+5]], then the load from 'a'
// CHECK-NEXT: copy:
void fixedRows(float a[100][100]) {
  for (int i = 1; i < 100; i++)
    for (int j = 0; j < 98; j++)
      a[i][j] = a[i - 1][j + 2] + 1;
}

// CHECK-LABEL: nest in flattened at {{.*}}:3{{$}}
// CHECK: dependences
// CHECK-NEXT: (2, 1): the store to 'a' on line [[@LINE+5]], then the load from 'a'
// CHECK-NEXT: copy:
void flattened(float *a, int n) {
  for (int i = 2; i < n; i++)
    for (int j = 1; j < n; j++)
      a[i * n + j] = a[(i - 2) * n + j - 1] + 1;
}

// CHECK-LABEL: nest in unsignedIndices at {{.*}}:3{{$}}
// CHECK: assuming
// CHECK-NEXT: dependences
// CHECK-NEXT: (1, 0): the load from 'a' on line [[@LINE+5]], then the store to 'a'
// CHECK-NEXT: copy:
void unsignedIndices(float *a, unsigned rows, unsigned n) {
  for (unsigned i = 0; i < rows; i++)
    for (unsigned j = 0; j < n; j++)
      a[i * n + j] = a[(i + 1) * n + j] + 1;
}

// CHECK-LABEL: nest in transposed at {{.*}}:3{{$}}
// CHECK: dependences
// CHECK-NEXT: (<, >):
// CHECK-NEXT: (0, 0):
// CHECK-NEXT: (<, >):
// CHECK-NEXT: copy:
void transposed(float *a, int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i * n + j] = a[j * n + i] + 1;
}

// The lower triangle is written and the upper one read.
// CHECK-LABEL: nest in triangular at {{.*}}:3{{$}}
// CHECK: dependences
// CHECK-NEXT: copy:
void triangular(float *a, int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++)
      a[i * n + j] = a[j * n + i] + 1;
}
