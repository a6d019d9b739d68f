// C++: iterators, standard algorithms, containers and exceptions.
#include "kernel.h"

// each T: uint8_t float
extern "C" void cpp_transform(T *a, const T *b, const T *c, size_t n) {
  std::transform(b, b + n, c, a, [](T x, T y) { return x * y + 1; });
}

// each T: uint16_t double
extern "C" T cpp_accumulate(const T *a, T start, size_t n) { return std::accumulate(a, a + n, start); }

// each T: unsigned float
extern "C" T cpp_inner_product(const T *a, const T *b, size_t n) {
  return std::inner_product(a, a + n, b, T{});
}

// each T: uint8_t int
extern "C" long cpp_count_if(const T *a, T limit, size_t n) {
  return std::ranges::count_if(a, a + n, [&](T x) { return x > limit; });
}

// each T: uint8_t int
extern "C" long cpp_find(const T *a, T key, size_t n) { return std::find(a, a + n, key) - a; }

// each T: int16_t int
extern "C" long cpp_max_element(const T *a, size_t n) { return std::max_element(a, a + n) - a; }

extern "C" long cpp_mismatch(const uint8_t *a, const uint8_t *b, size_t n) {
  return std::mismatch(a, a + n, b).first - a;
}

// each T: uint8_t float
extern "C" void cpp_replace(T *a, T from, T to, size_t n) { std::replace(a, a + n, from, to); }

// The value to replace is itself an element, and changes on the way.
// with: n=1..70000 at=0..n-1
extern "C" void cpp_replace_by_reference(unsigned *a, size_t at, size_t n) {
  std::replace(a, a + n, a[at], 9U);
}

// each T: uint8_t uint64_t
extern "C" void cpp_reverse(T *a, size_t n) { std::reverse(a, a + n); }

extern "C" void cpp_swap_ranges(unsigned *a, unsigned *b, size_t n) { std::swap_ranges(a, a + n, b); }

// each T: uint8_t float
extern "C" void cpp_iota(T *a, T start, size_t n) { std::iota(a, a + n, start); }

extern "C" void cpp_adjacent_difference(unsigned *a, const unsigned *b, size_t n) {
  std::adjacent_difference(b, b + n, a);
}

extern "C" void cpp_partial_sum(unsigned *a, const unsigned *b, size_t n) { std::partial_sum(b, b + n, a); }

extern "C" long cpp_remove_if(int *a, size_t n) {
  return std::remove_if(a, a + n, [](int x) { return x < 0; }) - a;
}

// each T: int16_t float
extern "C" void cpp_clamp_each(T *a, size_t n) {
  for (T &x : std::span(a, n))
    x = std::clamp<T>(x, -1, 2);
}

extern "C" void cpp_reverse_iterators(unsigned *a, const unsigned *b, size_t n) {
  const std::span from(b, n);
  std::transform(from.rbegin(), from.rend(), a, [](unsigned x) { return x + 1; });
}

// each T: uint8_t float
NOINLINE void scale(std::vector<T> &to, const std::vector<T> &from, const T &gain) {
  for (Index i = 0; i < static_cast<Index>(to.size()); i++)
    to[i] += from[i] * gain;
}
extern "C" void cpp_vectors_by_reference(T *a, const T *b, bool inPlace, size_t n) {
  std::vector<T> to(a, a + n);
  const std::vector<T> from(b, b + n);
  scale(to, inPlace ? to : from, inPlace && n ? to[n / 2] : T{3});
  std::ranges::copy(to, a);
}

// with: size=0..150 b[size]
NOINLINE void add(unsigned *to, const std::vector<unsigned> &from, Index count) {
  for (Index i = 0; i < count; i++)
    to[i] += from.at(i);
}
extern "C" bool cpp_at_throws(unsigned *a, const unsigned *b, size_t size, Index n) {
  try {
    add(a, std::vector(b, b + size), n);
    return true;
  } catch (...) {
    return false;
  }
}

// with: n=0..1100
extern "C" unsigned cpp_push_back(const unsigned *b, Index n) {
  std::vector<unsigned> grown;
  for (Index i = 0; i < n; i++)
    grown.push_back(b[i] * 3); // NOLINT(performance-inefficient-vector-operation)
  return std::accumulate(grown.begin(), grown.end(), 0U);
}

// with: m=0..4 a[m*n] n=0..300
NOINLINE void sweep(std::vector<std::vector<unsigned>> &rows) {
  for (size_t y = 1; y < rows.size(); y++)
    for (size_t x = 0; x < rows[y].size(); x++)
      rows[y][x] += rows[y - 1][x];
}
extern "C" void cpp_nested_vectors(unsigned *a, size_t m, size_t n) {
  std::vector<std::vector<unsigned>> rows(m);
  for (size_t y = 0; y < m; y++)
    rows[y].assign(a + y * n, a + (y + 1) * n);
  sweep(rows);
  for (const auto &row : rows)
    a = std::ranges::copy(row, a).out;
}

// The handler needs the values of the iteration that threw.
NOINLINE unsigned checked(unsigned x) {
  if (x % 128 == 2)
    throw 1;
  return x;
}
extern "C" unsigned cpp_handler_reads_loop_state(unsigned *a, const unsigned *b, Index n) {
  unsigned sum = 0;
  Index i = 0;
  try {
    for (; i < n; i++) {
      a[i] += 1;
      sum += checked(b[i]);
    }
  } catch (int) {
    return sum * 1000 + i;
  }
  return sum;
}

// with: n=0..40
NOINLINE unsigned picky(unsigned x) {
  if (x % 16 == 2)
    throw 1;
  return x;
}
extern "C" void cpp_handler_inside_the_loop(unsigned *a, const uint8_t *b, Index n) {
  for (Index i = 0; i < n; i++)
    try {
      a[i] += picky(b[i] + i);
    } catch (int) {
      a[i] = i;
    }
}

struct Marker {
  unsigned &cell;
  ~Marker() { cell = cell * 2 + 1; }
};
extern "C" bool cpp_destructor_runs_on_throw(unsigned *a, const int *b, Index n) {
  try {
    for (Index i = 0; i < n; i++) {
      const Marker marker{a[i]};
      if (b[i] > 990)
        throw 1;
      a[i] += b[i];
    }
  } catch (int) {
    return false;
  }
  return true;
}
