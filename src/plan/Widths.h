#pragma once

#include "loop/VectorHints.h"
#include "plan/Subject.h"

namespace gyre {

/// What a plan may do, beyond being legal.
struct Limits {
  VectorHints hints;
  /// It must replace the source loop whole: no guard and no remainder.
  bool noGrowth = false;
  /// Its code need not earn its size.
  bool isHot = false;
  bool mayInterleave = true;
  unsigned mostParts = gyre::mostParts;
};

/// The cheapest steps found for widening one loop, whether or not they beat the source.
OrRefusal<Candidate> searchWidths(Subject &subject, unsigned loop, const Limits &limits);

} // namespace gyre
