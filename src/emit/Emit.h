#pragma once

#include "nest/Nest.h"

namespace gyre {

/// Puts a complete nest in front of its source loop, which from then on runs only where the nest resumes it.
/// No block or instruction is deleted, so other nests of the function can still be emitted; no analysis is
/// kept up to date.
void emit(const Nest &nest);

} // namespace gyre
