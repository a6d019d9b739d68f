#pragma once

#include "nest/Nest.h"
#include "support/Records.h"
#include "target/Machine.h"

namespace gyre {

struct Bottleneck {
  Limit limit;
  /// For a chain of latencies: where its value is computed.
  std::optional<Note> chain{};
};

/// What sets the pace, by the cost model, in the loop where the nest spends the most time.
std::optional<Bottleneck> findBottleneck(const Nest &nest, const Machine &machine);

} // namespace gyre
