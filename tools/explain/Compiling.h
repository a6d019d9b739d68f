#pragma once

#include "explain/Compilation.h"
#include "explain/Report.h"

namespace gyre {

/// Compiles into a temporary folder, `jobs` at a time or one for each core, and stops at the first failure.
llvm::Expected<Report> compileAndGather(llvm::ArrayRef<Compilation> compilations, const std::string &plugin,
                                        unsigned jobs);

} // namespace gyre
