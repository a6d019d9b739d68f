// What every kernel may use.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <vector>
#else
#include <math.h>
#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <setjmp.h>
#include <sys/mman.h>
#endif
#endif

#define NOINLINE __attribute__((noinline))

// For planting faults, to test the runner itself.
#ifdef __OPTIMIZE__
#define OPTIMIZED 1
#else
#define OPTIMIZED 0
#endif

// These may lie at any address, and on top of any integer.
typedef uint16_t __attribute__((aligned(1), may_alias)) Loose16;
typedef uint32_t __attribute__((aligned(1), may_alias)) Loose32;
typedef uint64_t __attribute__((aligned(1), may_alias)) Loose64;
typedef long double Extended;
typedef volatile unsigned Volatile;

#define ADD(a, b) ((a) + (b))
#define SUBTRACT(a, b) ((a) - (b))
#define MULTIPLY(a, b) ((a) * (b))
#define AND(a, b) ((a) & (b))
#define OR(a, b) ((a) | (b))
#define XOR(a, b) ((a) ^ (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define BELOW(a, b) ((a) < (b))
#define AT_MOST(a, b) ((a) <= (b))
#define ABOVE(a, b) ((a) > (b))
#define AT_LEAST(a, b) ((a) >= (b))

/// For extents; unlike `MAX`, it nests without doubling in size.
static inline int64_t larger(int64_t a, int64_t b) { return MAX(a, b); }
/// The elements spanned by `count` steps of `stride`, and the position of the first step among them.
static inline int64_t spanned(int64_t stride, int64_t count) {
  return count > 0 ? MAX(stride, -stride) * (count - 1) + 1 : 0;
}
static inline int64_t origin(int64_t stride, int64_t count) {
  return stride < 0 && count > 0 ? -stride * (count - 1) : 0;
}

// `// each` lines replace these names. The definitions only let tools read a file as it stands.
typedef int T;
typedef int U;
typedef int Index;
enum { D = 1, E = 1 };
#define Combine ADD
#define Compare BELOW
#define Function(x, ...) (x)
