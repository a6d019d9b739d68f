// A library's loop is listed at the user's call, and instantiations that differ are told apart.
// RUN: cd %S && %gyre explain library.cpp | FileCheck %s
#include <algorithm>
#include <string>
#include <vector>

// CHECK-DAG: library.cpp:[[#@LINE+6]]:3: not vectorized
// CHECK-DAG: library.cpp:[[#@LINE+5]]:3: vectorized
// CHECK-DAG: in: ofReals
// CHECK-DAG: in: ofIntegers
template <typename T> T total(const std::vector<T> &values) {
  T sum = 0;
  for (const T value : values)
    sum += value;
  return sum;
}
float ofReals(const std::vector<float> &values) { return total(values); }
int ofIntegers(const std::vector<int> &values) { return total(values); }

// CHECK: library.cpp:[[#@LINE+4]]:3: vectorized
// CHECK: loop: inside transform, at /{{.*}}.h:
// CHECK: guard: 'from' and 'to' are far enough apart
void doubled(std::vector<float> &to, const std::vector<float> &from) {
  std::transform(from.begin(), from.end(), to.begin(), [](float x) { return 2 * x; });
}

// A container's upkeep is not listed.
// CHECK: 2 loops: 1 vectorized, 1 with copies that differ
void append(std::vector<std::string> &names) { names.emplace_back("name"); }
