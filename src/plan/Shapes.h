#pragma once

#include "plan/Widths.h"

namespace gyre {

/// The cheapest plan found that reshapes the nest, whether or not it beats the source. A few shapes are
/// proposed from how the accesses move in each loop, and the cost model chooses among them.
OrRefusal<Candidate> searchShapes(Subject &subject, const Limits &limits);

/// The best widening of a nest that is really one long loop.
OrRefusal<Candidate> searchCollapsed(Subject &subject, const Limits &limits);

} // namespace gyre
