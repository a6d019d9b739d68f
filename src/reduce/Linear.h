// Invariants as sums of multiples. The solver compares and combines thousands of these, which would be slow
// as ScalarEvolution's expressions and would fill its tables.
#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Analysis/ScalarEvolution.h"

#include <compare>
#include <optional>

namespace gyre::reduce {

/// A position in `Atoms`.
using Atom = unsigned;

/// constant + sum of factor * atom, modulo 2^width. Numbers are sign-extended from that width; terms are
/// sorted by atom and none is zero. A pointer has exactly one pointer atom, with a factor of one.
struct Linear {
  struct Term {
    Atom atom;
    int64_t factor;
    auto operator<=>(const Term &) const = default;
  };

  unsigned width = 0;
  int64_t constant = 0;
  llvm::SmallVector<Term, 3> terms{};

  static Linear number(unsigned width, int64_t value);

  [[nodiscard]] bool isConstant() const { return terms.empty(); }
  [[nodiscard]] bool isZero() const { return isConstant() && constant == 0; }
  [[nodiscard]] bool mentions(Atom atom) const;
  [[nodiscard]] Linear withoutConstant() const { return {width, 0, terms}; }
  /// this + factor * other
  [[nodiscard]] Linear plus(const Linear &other, int64_t factor = 1) const;
  [[nodiscard]] Linear plus(int64_t amount) const { return plus(number(width, amount)); }
  [[nodiscard]] Linear minus(const Linear &other) const { return plus(other, -1); }
  [[nodiscard]] Linear times(int64_t factor) const { return number(width, 0).plus(*this, factor); }
  /// The number, other than zero, by which `divisor` must be multiplied to give this.
  [[nodiscard]] std::optional<int64_t> over(const Linear &divisor) const;

  bool operator==(const Linear &) const = default;
  bool operator<(const Linear &other) const;
};

/// The expressions that are neither sums nor constant multiples. A recurrence of an outer loop is split into
/// its start and recurrences from zero, so that a[i][j] and a[i + 1][j] differ by the pitch alone.
class Atoms {
public:
  explicit Atoms(llvm::ScalarEvolution &evolution) : evolution(evolution) {}

  /// `expression` is at most 64 bits wide.
  Linear split(const llvm::SCEV *expression);
  [[nodiscard]] const llvm::SCEV *join(const Linear &sum) const;
  /// `sum` is an integer at least as wide.
  Linear truncate(const Linear &sum, unsigned width);

  [[nodiscard]] std::optional<Atom> pointerIn(const Linear &sum) const;
  [[nodiscard]] Linear withoutPointer(const Linear &sum) const;
  [[nodiscard]] size_t size() const { return expressions.size(); }
  /// Assigning changes what `join` gives for every sum with that atom.
  const llvm::SCEV *&operator[](Atom atom) { return expressions[atom]; }
  const llvm::SCEV *operator[](Atom atom) const { return expressions[atom]; }

private:
  Linear single(const llvm::SCEV *expression);
  Linear splitRecurrence(const llvm::SCEVAddRecExpr &recurrence);

  llvm::ScalarEvolution &evolution;
  llvm::SmallVector<const llvm::SCEV *> expressions;
  llvm::DenseMap<const llvm::SCEV *, Linear> known;
};

} // namespace gyre::reduce
