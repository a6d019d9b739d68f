// RUN: %gyre-cc --target=x86_64-linux-gnu -O2 -c -o /dev/null %s -fno-caret-diagnostics -Rpass=gyre-unroll 2>&1 \
// RUN:   | grep -v 'does not wrap' | sort -s -t: -k2,2n \
// RUN:   | FileCheck %s --implicit-check-not=remark: --implicit-check-not=warning:

void use(int);
int more(void);
__attribute__((noduplicate)) void barrier(void);
__attribute__((convergent)) void together(void);

void met(int n, volatile int *port) {
  // CHECK: pragmas.c:[[@LINE+2]]:{{.*}} remark: fully unrolled 100 iterations: as requested
#pragma unroll
  for (int i = 0; i < 100; i++)
    use(i);
  // CHECK: pragmas.c:[[@LINE+2]]:{{.*}} remark: fully unrolled 5 iterations: as requested
#pragma unroll 64
  for (int i = 0; i < 5; i++)
    use(i);
  // CHECK: pragmas.c:[[@LINE+2]]:{{.*}} remark: fully unrolled 7 iterations: as requested
#pragma clang loop unroll(full)
  for (int i = 0; i < (n & 7); i++)
    use(i);
  // CHECK: pragmas.c:[[@LINE+2]]:{{.*}} remark: unrolled by 3: as requested
#pragma clang loop unroll_count(3)
  for (int i = 0; i < 100; i++)
    use(i);
  // CHECK: pragmas.c:[[@LINE+2]]:{{.*}} remark: unrolled by 5 with an epilogue: as requested
#pragma unroll 5
  for (int i = 0; i < n; i++)
    use(i);
  // CHECK: pragmas.c:[[@LINE+2]]:{{.*}} remark: unrolled by 8 with an epilogue: as requested
#pragma clang loop unroll(enable)
  for (int i = 0; i < n; i++)
    use(i);
  // CHECK: pragmas.c:[[@LINE+2]]:{{.*}} remark: unrolled by 4: as requested
#pragma unroll 4
  while (more())
    use(0);
#pragma nounroll
  for (int i = 0; i < 2; i++)
    *port = i;
#pragma unroll 1
  for (int i = 0; i < n; i++)
    *port = i;
  // CHECK: pragmas.c:[[@LINE+2]]:{{.*}} remark: unrolled by 4: as requested
#pragma unroll 4
  for (int i = 0; i < 100; i++)
    together();
}

void unmet(int n) {
  // CHECK: pragmas.c:[[@LINE+2]]:{{.*}} warning: loop not unrolled: its trip count is not a constant
#pragma clang loop unroll(full)
  for (int i = 0; i < n; i++)
    use(i);
  // CHECK: pragmas.c:[[@LINE+2]]:{{.*}} warning: loop not unrolled: the copies would be too large
#pragma clang loop unroll(full)
  for (int i = 0; i < 1000000; i++)
    use(i);
  // CHECK: pragmas.c:[[@LINE+2]]:{{.*}} warning: loop not unrolled: it makes a call that must not be duplicated
#pragma unroll
  for (int i = 0; i < 4; i++)
    barrier();
  // CHECK: pragmas.c:[[@LINE+2]]:{{.*}} warning: loop not unrolled: it makes convergent calls
#pragma unroll 4
  for (int i = 0; i < n; i++)
    together();
}

void computedGoto(const unsigned char *code, int n) {
  static void *const targets[] = {&&one, &&two};
  // CHECK: pragmas.c:[[@LINE+2]]:{{.*}} warning: loop not unrolled: it holds a computed goto
#pragma unroll 2
  for (int i = 0; i < n; i++) {
    goto *targets[code[i]];
  one:
    use(1);
  two:
    more();
  }
}
