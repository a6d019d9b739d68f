// The standard library unrolls its searches by hand.
// RUN: %remarks 2>&1 | FileCheck %s
#include <algorithm>

// CHECK-COUNT-2: remark: vectorized the search for the exit
const int *find(const int *first, const int *last, int key) { return std::find(first, last, key); }

bool allSmall(const float *first, const float *last) {
  return std::all_of(first, last, [](float x) { return x < 1; });
}
