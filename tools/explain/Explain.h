#pragma once

#include "Subcommand.h"

namespace gyre {

/// `gyre explain`: compiles sources, and reports on each of their loops.
llvm::Expected<Status> explain(const Invocation &invocation);

} // namespace gyre
