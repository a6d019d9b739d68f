#pragma once

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"

namespace gyre {

/// Whether the function's attributes turn the feature on. Clang lists every feature that a processor implies.
inline bool hasFeature(const llvm::Function &function, llvm::StringRef name) {
  bool enabled = false;
  for (const llvm::StringRef feature :
       llvm::split(function.getFnAttribute("target-features").getValueAsString(), ","))
    if (!feature.empty() && feature.drop_front() == name)
      enabled = feature.front() == '+';
  return enabled;
}

} // namespace gyre
