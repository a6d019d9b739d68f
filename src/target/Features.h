#pragma once

#include "llvm/IR/Function.h"

namespace gyre {

/// Whether the function may use the feature: it is listed, or follows from the target, the processor or
/// another feature.
bool hasFeature(const llvm::Function &function, llvm::StringRef name);

} // namespace gyre
