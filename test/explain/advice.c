// Each piece of advice is followed, and the loop then gets the plan that was promised.
// DEFINE: %{flags} = --target=x86_64-linux-gnu -march=x86-64-v3 -mllvm -gyre-verify
// RUN: %gyre explain %s -- %{flags} > %t
// RUN: %gyre explain %s -- %{flags} -DFOLLOW >> %t
// RUN: FileCheck %s < %t

// CHECK:      help: declare 'out' __restrict, {{.*}}: predicted gain {{.*}}x, with plan [[RESTRICT:.*]]
// CHECK:      help: move it to a function that takes 'job->out' as a __restrict pointer
// CHECK:      help: use a wider index: make 'kept' size_t{{.*}}, with plan [[WIDER:.*]]
// CHECK:      help: allow reassociation, which changes the rounding{{.*}}, with plan [[SUM:.*]]
// CHECK-NOT:  help:
// CHECK:      6 loops: 1 vectorized
// CHECK:      plan: {{.*}}:[[RESTRICT]]'
// CHECK:      plan: {{.*}}:[[WIDER]]'
// CHECK:      plan: {{.*}}:[[SUM]]'
// CHECK-NOT:  help:
// CHECK:      6 loops: 4 vectorized

// RUN: %gyre explain %s -- %{flags} -DFOLLOW -O1 | FileCheck %s --check-prefix=SPEED
// SPEED: not vectorized: vectorization is off
// SPEED: help: optimize it for speed, as -O2 does: predicted gain

// Planning under pretence leaves no trace in the code.
// RUN: %gyre-cc -O2 %{flags} -S -emit-llvm %s -o %t.plain
// RUN: %gyre-cc -O2 %{flags} -S -emit-llvm %s -o %t.explained -mllvm -gyre-explain
// RUN: cmp %t.plain %t.explained

#ifdef FOLLOW
#define RESTRICT __restrict
#define REASSOCIATE _Pragma("clang fp reassociate(on)")
typedef __SIZE_TYPE__ Position;
#else
#define RESTRICT
#define REASSOCIATE
typedef unsigned Position;
#endif

void look_up(float *RESTRICT out, const float *table, const int *at, int n) {
  for (int i = 0; i < n; i++)
    out[i] = table[at[i]] / (out[i] + 3) / 7;
}

struct job {
  float *out;
  const float *table;
};
void look_up_in_job(struct job *job, const int *at, int n) {
  for (int i = 0; i < n; i++)
    job->out[i] = job->table[at[i]] / (job->out[i] + 3) / 7;
}

void keep_positive(float *out, const float *in, unsigned n, Position kept) {
  for (unsigned i = 0; i < n; i++)
    if (in[i] > 0)
      out[kept++] = in[i];
}

float dot(const float *a, const float *b, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) {
    REASSOCIATE
    sum += a[i] * b[i];
  }
  return sum;
}

// No assumption helps this one, and the next needs none.
void follow_links(unsigned *path, const unsigned *next, unsigned n) {
  for (unsigned i = 0, at = 0; i < n; i++)
    path[i] = at = next[at];
}

void add(float *a, const float *b, unsigned n) {
  for (unsigned i = 0; i < n; i++)
    a[i] += b[i];
}
