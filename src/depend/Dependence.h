#pragma once

#include "depend/Access.h"
#include "support/Budget.h"
#include "support/Refusal.h"

namespace gyre {

/// Iterations in which two accesses may touch the same byte.
struct Dependence {
  /// Whether the access that comes second in the text runs first.
  bool backward;
  /// For each loop around both accesses, outermost first: the later iteration minus the earlier one. Each
  /// is all negative, zero or all positive, and the first that is not zero is positive.
  llvm::SmallVector<Interval, 3> distances;
};

struct Dependences {
  llvm::SmallVector<Dependence, 2> list;
  /// The list is complete only if these hold; for instance, that a row's columns stay inside the row.
  Assumptions assumed;
};

/// The dependences between `first` and `second`, which does not precede it in the text, within one run of
/// `loop`, taking their bases to be equal. Nothing if the analysis cannot tell.
std::optional<Dependences> findDependences(const Access &first, const Access &second, const Block &loop,
                                           Graph &graph, Budget &budget);

/// Such as "(1, <)": a distance where it is known, and otherwise `<` for positive and `>` for negative.
std::string describe(const Dependence &dependence);

/// The dependence, carried by the outermost of its loops, as the reason to leave that loop alone.
Refusal blame(const Access &first, const Access &second, const Dependence &dependence);
Refusal blameOverlap(const Access &first, const Access &second);

/// Prints the dependences within the root between accesses that have the same base.
void printDependences(const Nest &nest, llvm::raw_ostream &out);

} // namespace gyre
