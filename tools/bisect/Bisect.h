#pragma once

#include "Subcommand.h"

namespace gyre {

/// `gyre bisect`: finds the transform after which a test fails.
llvm::Expected<Status> bisect(const Invocation &invocation);

} // namespace gyre
