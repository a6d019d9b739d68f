// Runs two builds of a kernel on one scene and compares what they did.
#pragma once

#include "Scene.h"

namespace harness {

struct Verdict {
  enum Finding : uint8_t {
    Same,
    Undefined, ///< The reference overflowed, or the like, so any result is right.
    Rounded,   ///< Under relaxed arithmetic the reference was not exact.
    Different,
  };
  Finding finding;
  std::string difference;
};

Verdict runTrial(const Kernel &kernel, const Scene &scene, Arithmetic arithmetic);

} // namespace harness
