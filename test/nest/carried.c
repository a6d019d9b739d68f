// Carried values and operations that need more than a plain reduction, each beside its near miss.
// RUN: %remarks -fhosted -fmath-errno 2>&1 | FileCheck %s

// CHECK: :[[@LINE+3]]:3: remark: vectorized loop
long positionOfLeast(const float *a, float least, long n) {
  long position = -1;
  for (long i = 0; i < n; i++)
    if (a[i] < least) {
      least = a[i];
      position = i;
    }
  return position;
}

// The value kept is not the one compared.
// CHECK: :[[@LINE+3]]:3: remark: loop not vectorized
long positionOfOther(const float *a, const float *b, float least, long n) {
  long position = -1;
  for (long i = 0; i < n; i++)
    if (a[i] < least) {
      least = b[i];
      position = i;
    }
  return position;
}

// CHECK: :[[@LINE+3]]:3: remark: vectorized loop
void prefixSums(unsigned char *restrict out, const unsigned char *in, long n) {
  unsigned char sum = 0;
  for (long i = 0; i < n; i++)
    out[i] = sum += in[i];
}

// CHECK: :[[@LINE+3]]:3: remark: loop not vectorized: it carries a value that must be computed in order
void floatPrefixSums(float *restrict out, const float *in, long n) {
  float sum = 0;
  for (long i = 0; i < n; i++)
    out[i] = sum += in[i];
}

// CHECK: :[[@LINE+3]]:3: remark: vectorized loop
unsigned polynomialHash(const unsigned char *text, long n) {
  unsigned hash = 7;
  for (long i = 0; i < n; i++)
    hash = hash * 31 + text[i];
  return hash;
}

// CHECK: :[[@LINE+3]]:3: remark: loop not vectorized: it carries a value that must be computed in order
unsigned mixingHash(const unsigned char *text, long n) {
  unsigned hash = 7;
  for (long i = 0; i < n; i++)
    hash = (hash ^ text[i]) * 16777619;
  return hash;
}

// CHECK: :[[@LINE+3]]:3: remark: vectorized loop
long keepPositive(int *restrict out, const int *in, long n) {
  long kept = 0;
  for (long i = 0; i < n; i++)
    if (in[i] > 0)
      out[kept++] = in[i];
  return kept;
}

// What is kept depends on what was kept last.
// CHECK: :[[@LINE+3]]:3: remark: loop not vectorized
long keepRising(int *restrict out, const int *in, long n) {
  long kept = 1;
  for (long i = 0; i < n; i++)
    if (in[i] > out[kept - 1] + 3)
      out[kept++] = in[i];
  return kept;
}

// CHECK: :[[@LINE+2]]:3: remark: vectorized loop
void quotients(int *restrict out, const int *a, const int *b, long n) {
  for (long i = 0; i < n; i++)
    out[i] = a[i] / b[i];
}

// A double cannot hold these quotients.
// CHECK: :[[@LINE+2]]:3: remark: loop not vectorized
void longQuotients(long *restrict out, const long *a, const long *b, long n) {
  for (long i = 0; i < n; i++)
    out[i] = a[i] / b[i];
}

// CHECK: :[[@LINE+2]]:3: remark: vectorized loop
void rootsWithErrno(float *restrict out, const float *a, long n) {
  for (long i = 0; i < n; i++)
    out[i] = __builtin_sqrtf(a[i]);
}

// CHECK: :[[@LINE+2]]:3: remark: vectorized loop
void hexDigits(char *restrict out, const unsigned char *in, long n) {
  for (long i = 0; i < n; i++)
    out[i] = "0123456789abcdef"[in[i] & 15];
}
