#pragma once

#include "nest/Lift.h"
#include "support/Budget.h"

namespace gyre {

/// How much a nest may leave to its guard.
enum class Trust : uint8_t {
  Nothing,    ///< No assumption at all.
  Arithmetic, ///< That indices do not wrap and strides are ordinary.
  Cells,      ///< Also that stores miss the fixed cells which the nest reads and writes.
  Checks      ///< Also that no check fails whose failure never returns, such as a bounds check.
};

/// Sees through what earlier passes made of the source. Afterwards loops have counts, inductions are indices,
/// and each pointer of a load, store or cell is a base or an Address of one, as far as can be found.
OrRefusal<Nest> simplify(LiftedNest lifted, Trust trust, const Analyses &analyses, Budget &budget);

/// Finds the forms of addresses again, after a transform has simplified what they are made of.
void indexAgain(Nest &nest, Budget &budget);

} // namespace gyre
