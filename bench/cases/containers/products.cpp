// Products, sums and factorisations.
#include "matrix.h"

#include <numeric>

struct BlockUpdate : SquareCase {
  KERNEL static void update(Matrix<double, int> &m, int size) {
    for (int i = 0; i < size; i++)
      for (int k = 0; k < size; k++)
        for (int j = 0; j < size; j++)
          m(size + i, size + j) -= m(size + i, k) * m(k, size + j);
  }

  Matrix<double, int> start = square<double, int>(reals<double>(area));
  Matrix<double, int> work = start;
  void run() { update(work = start, side / 2); }
  [[nodiscard]] uint64_t digest() const { return hash_of(work); }
};

struct ColumnMeans : SquareCase {
  KERNEL static void average(std::vector<float> &mean, const Matrix<float> &m) {
    for (size_t c = 0; c < m.columns(); c++) {
      float sum = 0;
      for (size_t r = 0; r < m.rows(); r++)
        sum += m(r, c);
      mean[c] = sum / static_cast<float>(m.rows());
    }
  }

  Matrix<float> m = square(reals(area));
  std::vector<float> mean = std::vector<float>(side);
  void run() { average(mean, m); }
  [[nodiscard]] uint64_t digest() const { return hash_of(mean); }
};

struct CroutFactor : SquareCase {
  KERNEL static void factor(Matrix<double> &m) {
    for (size_t p = 0; p < m.rows(); p++) {
      for (size_t r = p; r < m.rows(); r++)
        for (size_t k = 0; k < p; k++)
          m(r, p) -= m(r, k) * m(k, p);
      for (size_t c = p + 1; c < m.columns(); c++) {
        double value = m(p, c);
        for (size_t k = 0; k < p; k++)
          value -= m(p, k) * m(k, c);
        m(p, c) = value / m(p, p);
      }
    }
  }

  Matrix<double> start = square(table<double>(
      area, [this](size_t i) { return rng_float(&seed) + (i % (side + 1) ? 0.0 : 2.0 * side); }));
  Matrix<double> work = start;
  void run() { factor(work = start); }
  [[nodiscard]] uint64_t digest() const { return hash_of(work); }
};

struct FirFilter : Case {
  KERNEL void filter() {
    for (size_t i = 0; i < y.size(); i++)
      y[i] = std::inner_product(taps.begin(), taps.end(), &x[i], 0.0F);
  }

  std::vector<float> x = reals(n + 30);
  std::vector<float> taps = reals(opaque(31));
  std::vector<float> y = std::vector<float>(n);
  void run() { filter(); }
  [[nodiscard]] uint64_t digest() const { return hash_of(y); }
};

struct FixedMatmulU32 : SquareCase {
  using Factor = Matrix<int16_t, uint32_t>;
  KERNEL static void multiply(Matrix<int32_t, uint32_t> &product, const Factor &left, const Factor &right) {
    for (uint32_t row = 0; row < left.rows(); row++)
      for (uint32_t column = 0; column < right.columns(); column++) {
        product(row, column) = 0;
        for (uint32_t t = 0; t < left.columns(); t++)
          product(row, column) += left(row, t) * right(t, column);
      }
  }

  Factor left = square<int16_t, uint32_t>(between<int16_t>(area, -256, 255));
  Factor right = square<int16_t, uint32_t>(between<int16_t>(area, -256, 255));
  Matrix<int32_t, uint32_t> product = square<int32_t, uint32_t>({});
  void run() { multiply(product, left, right); }
  [[nodiscard]] uint64_t digest() const { return hash_of(product); }
};

struct RowMatvec : SquareCase {
  KERNEL static void apply(std::vector<double> &y, const Rows<double> &m, const std::vector<double> &x) {
    for (size_t r = 0; r < m.size(); r++) {
      double sum = 0;
      for (size_t c = 0; c < x.size(); c++)
        sum += m[r][c] * x[c];
      y[r] = sum;
    }
  }

  Rows<double> m = rows<double>();
  std::vector<double> x = reals<double>(side);
  std::vector<double> y = x;
  void run() { apply(y, m, x); }
  [[nodiscard]] uint64_t digest() const { return hash_of(y); }
};

struct StreamingMatmul : SquareCase {
  KERNEL static void multiply(Rows<double> &c, const Rows<double> &a, const Rows<double> &b) {
    const size_t size = a.size();
    for (size_t i = 0; i < size; i++) {
      std::ranges::fill(c[i], 0.0);
      for (size_t k = 0; k < size; k++)
        for (size_t j = 0; j < size; j++)
          c[i][j] += a[i][k] * b[k][j];
    }
  }

  Rows<double> a = rows<double>();
  Rows<double> b = rows<double>();
  Rows<double> c = a;
  void run() { multiply(c, a, b); }
  [[nodiscard]] uint64_t digest() const { return hash_of(c); }
};

struct TextbookMatmul : SquareCase {
  KERNEL static void multiply(Matrix<float> &c, const Matrix<float> &a, const Matrix<float> &b) {
    for (size_t i = 0; i < a.rows(); i++)
      for (size_t j = 0; j < b.columns(); j++) {
        float sum = 0;
        for (size_t k = 0; k < a.columns(); k++)
          sum += a(i, k) * b(k, j);
        c(i, j) = sum;
      }
  }

  Matrix<float> a = square(reals(area));
  Matrix<float> b = square(reals(area));
  Matrix<float> c = a;
  void run() { multiply(c, a, b); }
  [[nodiscard]] uint64_t digest() const { return hash_of(c); }
};

DEFINE_CHOSEN_CASE
