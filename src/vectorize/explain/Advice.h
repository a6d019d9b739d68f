// Changes that would help a loop. Each is found by planning again as if it had been made.
#pragma once

#include "support/Records.h"
#include "vectorize/Decide.h"

namespace gyre {

/// The changes under which the loop gets a plan that clearly beats `gain`: first one that keeps the results,
/// and then one that does not, if that is clearly better again. The function is left as it was.
std::vector<Advice> adviceFor(llvm::Loop &loop, double gain, const Surroundings &surroundings);

} // namespace gyre
