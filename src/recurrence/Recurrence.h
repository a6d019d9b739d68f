#pragma once

#include "recurrence/Combiner.h"
#include "support/Refusal.h"

namespace gyre {

/// What one or more carried values are. Integer and pointer inductions are not here: they have become
/// indices.
struct Recurrence {
  enum class Kind : uint8_t {
    /// `x = x ⊕ e`, perhaps several times and under conditions, and nothing else reads x. The terms may be
    /// combined in any order.
    Reduction,
    /// The same on integers, with x read along the way: a prefix sum and its kin.
    Scan,
    /// `x = keeps ? max(x + toll, e) : e`, or the same with min, for an invariant toll: a row of a table of
    /// alignments or edit distances. Without a combiner, `x = keeps ? x + toll : e`: run lengths and filled
    /// gaps.
    BestPath,
    /// `s = M s + e` for an invariant integer matrix M, and nothing else reads s: checksums and polynomial
    /// hashes.
    Linear,
    /// `x = m x + e`, with x read along the way: random numbers and the hashes of all prefixes.
    LinearScan,
    /// `if (c) x = e`, and nothing else reads x: only the last iteration that assigns matters. This covers
    /// any-of, and finding the first or last index.
    Selection,
    /// `if (e < x) x = e, y = f, …` in any direction, strict or not: a best value and what goes with it.
    Extremum,
    /// `x = e`: the value of e one iteration ago.
    Delay,
    /// `x = x + s` in floating point, with leave to reassociate.
    FloatInduction,
    /// Any other update, such as an in-order sum. It runs one iteration at a time.
    Serial
  };

  Kind kind;
  /// One, except for a linear system, and for an extremum, whose first is the best value.
  llvm::SmallVector<Carry, 1> carries;
  /// The nodes on the way from the carried values to their next ones, both included.
  llvm::SmallPtrSet<const Node *, 4> chain{};
  /// Whether anything outside the chain reads a carried value.
  bool observed = false;

  /// For a reduction, scan, best path or extremum.
  const Combiner *combiner = nullptr;
  /// What a reduction's operations may assume once they are reordered.
  llvm::FastMathFlags fastMath{};
  /// For each carry, e: of an integer reduction or scan, a best path, a linear system or an extremum.
  llvm::SmallVector<Node *, 1> terms{};
  /// M, by rows.
  llvm::SmallVector<Node *, 1> matrix{};
  /// For an extremum: how e must compare with x to replace it, and what else must hold, or null.
  llvm::CmpInst::Predicate better = llvm::CmpInst::BAD_ICMP_PREDICATE;
  Node *eligible = nullptr;
  /// For a best path, or null for none; `eligible` is then `keeps`.
  Node *toll = nullptr;

  [[nodiscard]] const Carry &carry() const { return carries.front(); }
};

/// Recurrences that together hold each of the loop's carries once. `mayReassociate` is a pragma's leave to
/// reorder floating-point sums and products.
OrRefusal<llvm::SmallVector<Recurrence, 2>> classifyCarries(const Block &loop, bool mayReassociate,
                                                            Graph &graph);

/// `value + toll`, saturated on the side that `best`, if any, does not prefer.
Node *payToll(Node *value, Node *toll, const Combiner *best, Graph &graph);

/// A sum's term as `condition ? value : 0`, where the condition may be null.
std::pair<Node *, Node *> conditionalTerm(Node *term, Graph &graph);

} // namespace gyre
