// What a TSVC kernel may use. The kernels include this in place of the suite's own header, which also holds
// the definitions: a compiler that saw through dummy() could drop the repeats.
#ifndef TSVC_H
#define TSVC_H
#include <math.h>
#include <stdlib.h>

#define LEN_1D 32000
#define LEN_2D 256
#define ABS fabsf

// Each kernel derives its repeat count from `iterations`; we run a hundredth of that, and at least once.
#define iterations 10000
#define SHORTENED(repeats) (((repeats) / 100) + 1)

typedef float real_t;

struct args_t {
  void *restrict arg_info;
};

// Hidden, so that the data is addressed as directly as if it were defined here.
#pragma GCC visibility push(hidden)
extern _Alignas(64) real_t a[LEN_1D], b[LEN_1D], c[LEN_1D], d[LEN_1D], e[LEN_1D], x[LEN_1D];
extern _Alignas(64) real_t aa[LEN_2D][LEN_2D], bb[LEN_2D][LEN_2D], cc[LEN_2D][LEN_2D], tt[LEN_2D][LEN_2D];
extern _Alignas(64) real_t flat_2d_array[LEN_2D * LEN_2D];
extern _Alignas(64) int indx[LEN_1D];
extern real_t *restrict xx;
extern real_t *yy;
#pragma GCC visibility pop

// From the suite.
void init(int **permutation, real_t *one, real_t *two);

// From driver.c.
void run(real_t (*kernel)(struct args_t *), const char *name, void *argument);
int initialise_arrays(const char *name);
int dummy(real_t *, real_t *, real_t *, real_t *, real_t *, real_t (*)[LEN_2D], real_t (*)[LEN_2D],
          real_t (*)[LEN_2D], real_t scalar);
real_t calc_checksum(const char *name);
#endif
