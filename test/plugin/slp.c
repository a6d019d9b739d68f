// LLVM's SLP vectoriser is skipped where the plans leave it nothing.
// RUN: %gyre-cc --target=x86_64-linux-gnu -O2 -c -o /dev/null -Xclang -fdebug-pass-manager %s 2>&1 | FileCheck %s

// CHECK: Skipping pass: SLPVectorizerPass on allInLoop
void allInLoop(float *a, const float *b, int n) {
  for (int i = 0; i < n; i++)
    a[i] += b[i];
}

// CHECK: Running pass: SLPVectorizerPass on alsoOutside
void alsoOutside(float *a, const float *b, float *__restrict c, int n) {
  for (int i = 0; i < n; i++)
    a[i] += b[i];
  c[0] *= 2, c[1] *= 3, c[2] *= 4, c[3] *= 5;
}
