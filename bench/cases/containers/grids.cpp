// Stencils, and other sweeps over a grid.
#include "matrix.h"

#include <array>

struct BlockStencil : Case {
  KERNEL void apply() {
    for (int j = 0; j < side; j++)
      for (int i = 0; i < side; i++) {
        const std::array cells{(j * side) + i, (j * side) + ((i + side - 1) % side),
                               (j * side) + ((i + 1) % side), ((j + side - 1) % side * side) + i,
                               ((j + 1) % side * side) + i};
        for (int r = 0; r < size; r++) {
          double sum = 0;
          for (int k = 0; k < size; k++) {
            const int at = (((cells[0] * size) + k) * size) + r;
            const auto term = [&](int which) { return blocks[which][at] * x[(cells[which] * size) + k]; };
            sum += term(0) + term(1) + term(2) + term(3) + term(4);
          }
          y[(cells[0] * size) + r] = sum;
        }
      }
  }

  int side = static_cast<int>(side_of((n + 24) / 25));
  int size = opaque(5);
  std::vector<double> x = reals<double>(size_t{5} * side * side);
  Rows<double> blocks = table<std::vector<double>>(5, [this](size_t) { return reals<double>(5 * x.size()); });
  std::vector<double> y = x;
  void run() { apply(); }
  [[nodiscard]] uint64_t digest() const { return hash_of(y); }
};

struct BlurClamped : SquareCase {
  using Image = Matrix<uint8_t, int>;
  KERNEL static void blur(Image &out, const Image &in) {
    for (int y = 0; y < in.rows(); y++)
      for (int x = 0; x < in.columns(); x++) {
        const int left = std::max(x - 1, 0);
        const int right = std::min(x + 1, in.columns() - 1);
        out(y, x) = (in(y, left) + (2 * in(y, x)) + in(y, right) + 2) >> 2;
      }
  }

  Image in = square<uint8_t, int>(bits<uint8_t>(area));
  Image out = in;
  void run() { blur(out, in); }
  [[nodiscard]] uint64_t digest() const { return hash_of(out); }
};

struct DiffuseSteps : SquareCase {
  KERNEL static void diffuse(Matrix<float> &a, Matrix<float> &b, int steps) {
    for (int t = 0; t < steps; t++) {
      for (size_t y = 1; y + 1 < a.rows(); y++)
        for (size_t x = 1; x + 1 < a.columns(); x++)
          b(y, x) = 0.25F * (a(y, x - 1) + a(y, x + 1) + a(y - 1, x) + a(y + 1, x));
      for (size_t y = 1; y + 1 < a.rows(); y++)
        for (size_t x = 1; x + 1 < a.columns(); x++)
          a(y, x) = b(y, x);
    }
  }

  Matrix<float> start = square(reals(area));
  Matrix<float> work = start;
  Matrix<float> spare = start;
  void run() { diffuse(work = start, spare, opaque(8)); }
  [[nodiscard]] uint64_t digest() const { return hash_of(work) + hash_of(spare); }
};

struct EscapeTime : SquareCase {
  KERNEL static void draw(Matrix<int, int> &out, int limit) {
    for (int y = 0; y < out.rows(); y++)
      for (int x = 0; x < out.columns(); x++) {
        const float real = (2.5F * static_cast<float>(x) / static_cast<float>(out.columns())) - 2;
        const float imaginary = (2 * static_cast<float>(y) / static_cast<float>(out.rows())) - 1;
        float a = 0;
        float b = 0;
        int steps = 0;
        for (; steps < limit && (a * a) + (b * b) < 4; steps++)
          b = (2 * std::exchange(a, (a * a) - (b * b) + real) * b) + imaginary;
        out(y, x) = steps;
      }
  }

  Matrix<int, int> out = square<int, int>({});
  void run() { draw(out, opaque(40)); }
  [[nodiscard]] uint64_t digest() const { return hash_of(out); }
};

struct RelaxInPlace : SquareCase {
  KERNEL static void relax(Matrix<double> &u) {
    for (size_t y = 1; y + 1 < u.rows(); y++)
      for (size_t x = 1; x + 1 < u.columns(); x++)
        u(y, x) = (u(y, x - 1) + u(y - 1, x) + u(y, x + 1) + u(y + 1, x)) * 0.25;
  }

  Matrix<double> start = square(reals<double>(area));
  Matrix<double> work = start;
  void run() { relax(work = start); }
  [[nodiscard]] uint64_t digest() const { return hash_of(work); }
};

struct ShortestRoutes : SquareCase {
  KERNEL static void shorten(Rows<int> &distance) {
    const size_t towns = distance.size();
    for (size_t via = 0; via < towns; via++)
      for (size_t from = 0; from < towns; from++)
        for (size_t to = 0; to < towns; to++)
          distance[from][to] = std::min(distance[from][to], distance[from][via] + distance[via][to]);
  }

  Rows<int> start = table<std::vector<int>>(side, [this](size_t) { return between<int>(side, 1, 999); });
  Rows<int> work = start;
  void run() { shorten(work = start); }
  [[nodiscard]] uint64_t digest() const { return hash_of(work); }
};

struct TransposePlane : SquareCase {
  KERNEL static void transpose(Matrix<uint16_t> &out, const Matrix<uint16_t> &in) {
    for (size_t r = 0; r < in.rows(); r++)
      for (size_t c = 0; c < in.columns(); c++)
        out(c, r) = in(r, c);
  }

  Matrix<uint16_t> in = square(bits<uint16_t>(area));
  Matrix<uint16_t> out = in;
  void run() { transpose(out, in); }
  [[nodiscard]] uint64_t digest() const { return hash_of(out); }
};

DEFINE_CHOSEN_CASE
