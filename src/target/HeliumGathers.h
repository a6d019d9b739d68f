#pragma once

#include "llvm/IR/Function.h"

namespace gyre {

/// LLVM 22's lowering of Helium gathers and scatters folds their offsets' arithmetic into a loop's counter.
/// If it sees no other user of the counter it changes it in place, though the increment may have users of its
/// own. This gives each counter at risk one more user. True if the function changed.
bool shieldCountersFromGathers(llvm::Function &function);

} // namespace gyre
