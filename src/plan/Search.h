#pragma once

#include "loop/VectorHints.h"
#include "plan/Subject.h"

#include <random>

namespace gyre {

/// What a plan may do, beyond being legal.
struct Limits {
  VectorHints hints;
  /// It must replace the source loop whole: no guard and no remainder.
  bool noGrowth = false;
  bool mayInterleave = true;
};

/// The cheapest way found to widen the nest's root, whether or not it beats the source.
OrRefusal<Candidate> searchWidening(Subject &subject, const Limits &limits);

/// A plan drawn at random, which may well be illegal.
Plan randomPlan(const Subject &subject, std::mt19937_64 &random);

} // namespace gyre
