// How a reference library describes each of its kernels to the harness. Valid as C and as C++.
#pragma once

#ifdef __cplusplus
#include <cstdint>
#else
#include <stdbool.h>
#include <stdint.h>
#endif

enum { MostParameters = 20 };

enum Kind { SignedKind, UnsignedKind, BooleanKind, FloatingKind };
enum Role { CountRole, ScalarRole, InputRole, OutputRole };

struct Type {
  enum Kind kind;
  int size;
  int alignment;
};

#define INTEGER_KIND(T) ((T) - 1 < (T)1 ? SignedKind : UnsignedKind)
#define KIND_OF(T) ((T)0.5 == (T)0 ? INTEGER_KIND(T) : (T)0.5 == (T)1 ? BooleanKind : FloatingKind)
#define TYPE_OF(T) {KIND_OF(T), sizeof(T), __alignof__(T)}

struct Parameter {
  const char *name;
  struct Type type;
  enum Role role;
  bool mayOverlap;
};

/// What one call's count and scalars allow for one parameter.
struct Limits {
  int64_t extent;
  bool ranged;
  int64_t low, high;
  bool terminated;
  int64_t last;
};

/// `arguments[i]` points at the i-th scalar or buffer. A returned value is a last buffer of one element.
struct Description {
  const struct Parameter *parameters;
  int parameterCount;
  void (*limits)(void *const *arguments, struct Limits *limits);
  void (*invoke)(void *kernel, void *const *arguments);
};
