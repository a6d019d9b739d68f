// RUN: %remarks 2>&1 | FileCheck %s

// CHECK: :[[@LINE+2]]:3: remark: vectorized loop ({{[^;]*}}); predicted
void readsAhead(int *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = a[i + 1] * 3;
}

// CHECK: :[[@LINE+2]]:3: remark: vectorized loop (4 lanes)
void readsFourBack(int *a, int n) {
  for (int i = 4; i < n; i++)
    a[i] = (a[i - 4] ^ (i * 7)) + (i >> 2) - (i << 3 | 5);
}

// CHECK: :[[@LINE+2]]:3: remark: loop not vectorized: the load from parameter 1 on line [[@LINE+4]] depends on the store to parameter 1 on line [[@LINE+4]] in the iteration before
void readsOneBack(int *a, const int *restrict on, int n) {
  for (int i = 1; i < n; i++)
    if (on[i])
      a[i] = a[i - 1] * 3;
}

// The load from a[i + 1] moves above the store.
// CHECK: :[[@LINE+2]]:3: remark: vectorized loop
void needsReordering(float *restrict a, float *restrict b, const float *restrict c, int n) {
  for (int i = 0; i < n; i++) {
    a[i] *= c[i];
    b[i] += a[i + 1];
  }
}

// CHECK: :[[@LINE+2]]:3: remark: vectorized loop ({{.*}}), behind 1 overlap test
void distanceAtRunTime(int *a, int n, int back) {
  for (int i = 0; i < n; i++)
    a[i] = a[i - back] + 1;
}

// CHECK: :[[@LINE+2]]:3: remark: vectorized loop ({{[^;]*}}); predicted
void twoHalves(int *a, int n) {
  for (int i = 0; i < n; i++)
    a[i + n] = a[i] + 1;
}

// CHECK: :[[@LINE+2]]:3: remark: loop not vectorized: the load from parameter 2 on line [[@LINE+3]] and the store to parameter 1 on line [[@LINE+3]] may touch the same memory
void unboundedGather(int *out, const int *table, const int *restrict at, int n) {
  for (int i = 0; i < n; i++)
    out[i] = table[at[i]] * 7;
}

// CHECK: :[[@LINE+2]]:3: remark: loop not vectorized: {{.*}} depends on {{.*}} in an earlier iteration
void scatterUpdates(long *restrict bins, const int *restrict at, int n) {
  for (int i = 0; i < n; i++)
    bins[at[i]] *= 3;
}

// CHECK: :[[@LINE+2]]:3: remark: loop not vectorized: it has a volatile access
void volatileStore(volatile int *a, int n) {
  for (int i = 0; i < n; i++)
    a[i] = i;
}

void report(int);
// CHECK: :[[@LINE+2]]:3: remark: loop not vectorized: it calls report, which may write to memory
void callsOut(int n) {
  for (int i = 0; i < n; i++)
    report(i);
}
