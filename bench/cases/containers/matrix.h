// The two ways in which C++ programs keep a matrix.
#ifndef MATRIX_H
#define MATRIX_H
#include "containers.h"

#include <utility>

template <class Element, class Size = size_t> class Matrix {
public:
  Matrix(Size rows, Size columns, std::vector<Element> cells = {})
      : height(rows), width(columns), cells(std::move(cells)) {
    this->cells.resize(static_cast<size_t>(rows) * columns);
  }

  [[nodiscard]] Size rows() const { return height; }
  [[nodiscard]] Size columns() const { return width; }
  Element &operator()(Size row, Size column) { return cells[(row * width) + column]; }
  const Element &operator()(Size row, Size column) const { return cells[(row * width) + column]; }
  [[nodiscard]] auto begin() const { return cells.begin(); }
  [[nodiscard]] auto end() const { return cells.end(); }

private:
  Size height;
  Size width;
  std::vector<Element> cells;
};

template <class Element> using Rows = std::vector<std::vector<Element>>;

/// A case whose matrices have about n elements each.
struct SquareCase : Case {
  int side = static_cast<int>(side_of(n));
  size_t area = side_of(n) * side_of(n);

  template <class Element, class Size = size_t> Matrix<Element, Size> square(std::vector<Element> cells) {
    return {static_cast<Size>(side), static_cast<Size>(side), std::move(cells)};
  }
  template <class Element> Rows<Element> rows() {
    return table<std::vector<Element>>(side, [this](size_t) { return reals<Element>(side); });
  }
};

#endif
