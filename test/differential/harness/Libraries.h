#pragma once

#include "Kernel.h"

namespace harness {

/// Kernels that run in this process, from two shared libraries.
KernelFinder openLibraries(const std::string &reference, const std::string &subject,
                           int patienceMilliseconds);

} // namespace harness
