#pragma once

#include "llvm/IR/Function.h"

namespace gyre {

/// On RISC-V, turns the masks that only cut a loop's tail into vector lengths, which `vsetvli` sets for
/// nothing. True if the function changed.
bool cutTailsByLength(llvm::Function &function);

} // namespace gyre
