#pragma once

#include "support/Records.h"

#include "llvm/IR/DebugInfoMetadata.h"

namespace gyre {

inline Place placeOf(const llvm::DILocation *position) {
  return position ? Place{position->getFilename().str(), position->getLine(), position->getColumn()}
                  : Place{};
}

} // namespace gyre
