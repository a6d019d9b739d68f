#pragma once

#include "nest/Interval.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace gyre {

struct Node;

/// A polynomial over symbols, in mathematical integers. A symbol is an integer node read as signed: a loop's
/// counter, or any value that is not understood further, such as a minimum or a quotient.
///
/// Coefficients wrap at 64 bits, which keeps the value right modulo 2^64. After that `exact()` is false, and
/// nothing may be concluded about the index's size.
class Index {
public:
  /// A product of symbols, ordered by their ids.
  using Monomial = llvm::SmallVector<Node *, 2>;
  struct Term {
    int64_t coefficient;
    Monomial factors;
    bool operator==(const Term &) const = default;
  };
  struct Division;

  Index(int64_t constant = 0) : offset(constant) {}
  static Index of(Node *symbol) { return of({1, {symbol}}); }
  static Index of(const Term &term);

  [[nodiscard]] llvm::ArrayRef<Term> terms() const { return sum; }
  [[nodiscard]] int64_t constant() const { return offset; }
  [[nodiscard]] bool exact() const { return !wrapped; }
  [[nodiscard]] std::optional<int64_t> asConstant() const;
  /// The symbol, if the index is just one symbol.
  [[nodiscard]] Node *asSymbol() const;
  [[nodiscard]] bool isZero() const { return sum.empty() && offset == 0; }
  [[nodiscard]] size_t degree() const;
  /// Each symbol once.
  [[nodiscard]] llvm::SmallVector<Node *, 4> symbols() const;
  [[nodiscard]] bool anySymbol(llvm::function_ref<bool(Node *)> test) const;
  [[nodiscard]] bool uses(const Node *symbol) const;
  [[nodiscard]] Index withoutConstant() const { return *this - offset; }

  /// `other - *this`, if that is a constant.
  [[nodiscard]] std::optional<int64_t> distanceTo(const Index &other) const;
  /// Splits off the terms that the divisor's leading term divides: `*this = quotient * divisor + remainder`.
  [[nodiscard]] Division dividedBy(const Index &divisor) const;
  /// How much the index grows when `symbol` grows by one; nothing if it is not linear in `symbol`.
  [[nodiscard]] std::optional<Index> slope(Node *symbol) const;
  [[nodiscard]] Index substitute(llvm::function_ref<Index(Node *)> replacement) const;
  [[nodiscard]] Index substitute(Node *symbol, const Index &replacement) const;
  [[nodiscard]] Interval range(llvm::function_ref<Interval(Node *)> rangeOfSymbol) const;

  Index &operator+=(const Index &other) { return addMultiple(other, 1); }
  friend Index operator+(Index a, const Index &b) {
    a += b;
    return a;
  }
  friend Index operator*(const Index &a, const Index &b);
  friend Index operator-(const Index &a) { return 0 - a; }
  friend Index operator-(Index a, const Index &b) {
    a.addMultiple(b, -1);
    return a;
  }
  bool operator==(const Index &) const = default;

private:
  void add(int64_t coefficient, llvm::ArrayRef<Node *> factors);
  Index &addMultiple(const Index &other, int64_t factor);
  [[nodiscard]] Index quotientBy(int64_t coefficient, llvm::ArrayRef<Node *> factors) const;
  int64_t times(int64_t a, int64_t b);

  /// Sorted by degree and then by symbol ids, with no zero coefficient and no empty monomial.
  llvm::SmallVector<Term, 2> sum;
  int64_t offset = 0;
  bool wrapped = false;
};

struct Index::Division {
  Index quotient;
  Index remainder;
};

} // namespace gyre
