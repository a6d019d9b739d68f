// Each reshaping is chosen unasked where it pays.
// RUN: %remarks 2>&1 | FileCheck %s

// CHECK: :[[@LINE+2]]:3: remark: {{.*}}plan {{.*}}interchange
void byColumns(float *a, const float *b, long rows, long columns) {
  for (long j = 0; j < columns; j++)
    for (long i = 0; i < rows; i++)
      a[i * columns + j] += b[i * columns + j];
}

// CHECK: :[[@LINE+2]]:3: remark: {{.*}}plan {{.*}}tile{{.*}}hold{{.*}}jam{{.*}}widen@2(8x2p
void product(float *c, const float *a, const float *b, int rows, int columns, int depth) {
  for (int i = 0; i < rows; i++)
    for (int k = 0; k < depth; k++)
      for (int j = 0; j < columns; j++)
        c[i * columns + j] += a[i * depth + k] * b[k * columns + j];
}

// CHECK: :[[@LINE+2]]:3: remark: {{.*}}plan forward@1+jam(4)
void relax(double *grid, long n) {
  for (long i = 1; i < n - 1; i++)
    for (long j = 1; j < n - 1; j++)
      grid[i * n + j] =
          0.25 * (grid[(i - 1) * n + j] + grid[i * n + j - 1] + grid[i * n + j + 1] + grid[(i + 1) * n + j]);
}

// CHECK: :[[@LINE+2]]:3: remark: {{.*}}plan edges+widen
void clamped(float *restrict out, const float *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[i > 0 ? i - 1 : 0] + in[i < n - 1 ? i + 1 : n - 1];
}

// CHECK: :[[@LINE+2]]:3: remark: {{.*}}plan crossing+widen
void mirrored(float *a, const float *restrict b, long n) {
  for (long i = 0; i < n; i++)
    a[i] = a[n - 1 - i] + b[i];
}

// CHECK: :[[@LINE+3]]:3: remark: {{.*}}plan laps+widen
void repeatingKey(unsigned char *restrict text, const unsigned char *key, unsigned long n,
                  unsigned long period) {
  for (unsigned long i = 0; i < n; i++)
    text[i] ^= key[i % period];
}

// CHECK: :[[@LINE+2]]:3: remark: {{.*}}plan reroll+widen
void unrolledByHand(float *restrict a, const float *b, float scale, long n) {
  for (long i = 0; i < n; i += 5) {
    a[i] += scale * b[i];
    a[i + 1] += scale * b[i + 1];
    a[i + 2] += scale * b[i + 2];
    a[i + 3] += scale * b[i + 3];
    a[i + 4] += scale * b[i + 4];
  }
}

// CHECK: :[[@LINE+2]]:3: remark: {{.*}}plan search
long find(const int *a, int wanted, long n) {
  for (long i = 0; i < n; i++)
    if (a[i] == wanted)
      return i;
  return -1;
}

_Noreturn void outOfRange(void);

// CHECK: :[[@LINE+2]]:3: remark: vectorized outer loop
void checkedFilter(float *restrict y, const float *x, long size, const float *tap, long taps, long n) {
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long t = 0; t < taps; t++) {
      if (i + t >= size)
        outOfRange();
      sum += tap[t] * x[i + t];
    }
    y[i] = sum;
  }
}

// CHECK: :[[@LINE+2]]:3: remark: {{.*}}plan strip({{[0-9]+}})+corner@1+expand@1+widen@1
void substitute(double *x, const double *lower, const double *b, int n) {
  for (int i = 0; i < n; i++) {
    double rest = b[i];
    for (int j = 0; j < i; j++)
      rest -= lower[i * n + j] * x[j];
    x[i] = rest / lower[i * n + i];
  }
}

// CHECK: :[[@LINE+2]]:3: remark: {{.*}}plan wave(8)+widen
void diffuse(float *now, float *next, long n, int steps) {
  for (int t = 0; t < steps; t++) {
    for (long i = 1; i < n - 1; i++)
      for (long j = 0; j < n; j++)
        next[i * n + j] = now[(i - 1) * n + j] + now[(i + 1) * n + j];
    float *old = now;
    now = next;
    next = old;
  }
}

// CHECK: :[[@LINE+2]]:3: remark: {{.*}}plan rows+widen
void combineRows(double *c, const double *a, double **b, int rows, int columns) {
  for (int j = 0; j < columns; j++) {
    double sum = 0;
    for (int k = 0; k < rows; k++)
      sum += a[k] * b[k][j];
    c[j] = sum;
  }
}

// CHECK: :[[@LINE+2]]:3: remark: {{.*}}plan strip(8)+hold@1+hold@2+widen@1(8)
void packBits(unsigned char *bits, const float *x, unsigned long n) {
  for (unsigned long i = 0; i < n; i++)
    bits[i / 8] |= (x[i] > 0) << i % 8;
}

// CHECK: :[[@LINE+2]]:3: remark: {{.*}}plan forward+widen
void subsequence(int *row, const int *above, const char *text, char letter, long n) {
  for (long j = 0; j < n; j++)
    row[j + 1] = text[j] == letter ? above[j] + 1 : (above[j + 1] > row[j] ? above[j + 1] : row[j]);
}

// CHECK: :[[@LINE+2]]:3: remark: {{.*}}plan edges+widen
void periodic(float *restrict out, const float *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = in[(i + n - 1) % n] + in[(i + 1) % n];
}

// CHECK: :[[@LINE+2]]:3: remark: {{.*}}plan edges+widen@2
void causalFilter(float *y, const float *x, const float *tap, int n, int taps) {
  for (int i = 0; i < n; i++) {
    float sum = 0;
    for (int k = 0; k < taps && k <= i; k++)
      sum += tap[k] * x[i - k];
    y[i] = sum;
  }
}

// CHECK: :[[@LINE+2]]:3: remark: {{.*}}plan search
int findKey(const int (*pairs)[2], int n, int key) {
  for (int i = 0; i < n; i++)
    if (pairs[i][0] == key)
      return pairs[i][1];
  return -1;
}

// CHECK: :[[@LINE+2]]:3: remark: {{.*}}plan collapse+widen
void channels(float *out, const unsigned char *in, int width, int count) {
  for (int x = 0; x < width; x++)
    for (int c = 0; c < count; c++)
      out[x * count + c] = in[x * count + c] / 255.f;
}

// CHECK: :[[@LINE+2]]:3: remark: {{.*}}plan hold+widen
void countInto(int *count, const float *x, long n) {
  for (long i = 0; i < n; i++)
    if (x[i] > 0)
      ++*count;
}

// The element that stays in place lies in the row that is written, so it cannot be held.
// CHECK: :[[@LINE+2]]:3: remark: {{.*}}plan crossing+widen
void relaxRoutes(int *d, int from, int via, int towns) {
  for (int to = 0; to < towns; to++) {
    const int detour = d[from * towns + via] + d[via * towns + to];
    d[from * towns + to] = detour < d[from * towns + to] ? detour : d[from * towns + to];
  }
}

// CHECK: :[[@LINE+4]]:5: remark: loop not vectorized: it is short, repeated and unrolled by hand
void match_lengths(long *lengths, const char *text, const int *starts, long n) {
  for (long i = 0; i < n; i++) {
    long k = 0;
    while (k < 256 && text[k] == text[starts[i] + k] && text[k + 1] == text[starts[i] + k + 1])
      k += 2;
    lengths[i] = k;
  }
}
