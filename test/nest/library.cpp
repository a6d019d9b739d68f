// The standard library unrolls its searches by hand, and checks its subscripts.
// RUN: %remarks 2>&1 | FileCheck %s
#include <algorithm>
#include <vector>

// CHECK-COUNT-2: remark: vectorized the search for the exit
const int *find(const int *first, const int *last, int key) { return std::find(first, last, key); }

bool allSmall(const float *first, const float *last) {
  return std::all_of(first, last, [](float x) { return x < 1; });
}

// CHECK: :[[@LINE+3]]:3: remark: {{.*}}plan {{.*}}jam{{.*}}widen
void checkedProduct(std::vector<float> &c, const std::vector<float> &a, const std::vector<float> &b,
                    size_t n) {
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < n; j++)
      for (size_t k = 0; k < n; k++)
        c.at(i * n + j) += a.at(i * n + k) * b.at(k * n + j);
}

// A vector's size is a quotient, but no sign that the loop stops halfway.
// CHECK: :[[@LINE+2]]:3: remark: vectorized loop{{.*}}plan widen
void reversed(std::vector<int> &out, const std::vector<int> &in) {
  for (size_t i = 0; i < in.size(); i++)
    out[i] = in[in.size() - 1 - i];
}
