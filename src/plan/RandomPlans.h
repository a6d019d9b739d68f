#pragma once

#include "plan/Subject.h"

#include <random>

namespace gyre {

/// A plan drawn at random, for testing what the cost model would not choose. It may be refused.
OrRefusal<Candidate> attemptRandomPlan(Subject &subject, std::mt19937_64 &random);

} // namespace gyre
