#pragma once

#include "nest/Graph.h"

namespace gyre {

/// How the accesses inside a loop move with it.
struct Traits {
  /// Accesses that step through neighbouring elements, a store counting twice.
  unsigned contiguous = 0;
  /// A store stays in place, so the loop accumulates.
  bool accumulates = false;
  /// An access stays in place while an inner loop moves it, so neighbouring iterations could share it.
  bool reuses = false;

  Traits(const Block &loop, const Graph &graph);
};

} // namespace gyre
