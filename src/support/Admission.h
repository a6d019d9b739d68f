// The gate that every transform passes, so that a fault can be pinned on one of them.
#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/IR/DebugLoc.h"
#include "llvm/IR/Function.h"

namespace gyre {

/// Numbers a transform that is about to fire. False if `-gyre-skip`, `-gyre-transform-limit` or `gyre bisect`
/// holds it back. `stage` is the stage's pass name, and `position` the loop's start.
[[nodiscard]] bool admitTransform(llvm::StringRef stage, const llvm::Function &function,
                                  const llvm::DebugLoc &position, const llvm::Twine &text);

/// This process optimises at the link, where functions are met for a second time.
void noteLinkTime();

} // namespace gyre
