#pragma once

#include "llvm/Analysis/LoopInfo.h"

namespace gyre {

/// Marks the variables that the loop assigns as unknown from its preheader on. Code that runs instead of the
/// loop would otherwise show their first values throughout.
void forgetVariablesOf(const llvm::Loop &loop);

/// Rewrites extensions and truncations as masks and shifts in the loop's descriptions that combine several
/// values. A conversion gives its result a type, and gdb refuses to mix that with plain numbers.
void untypeDescriptions(const llvm::Loop &loop);

} // namespace gyre
