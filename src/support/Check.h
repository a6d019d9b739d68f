// Internal invariants. They stay on in every build: stopping is better than miscompiling.
#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

namespace gyre {

[[noreturn]] inline void broken(const char *invariant) {
  llvm::reportFatalInternalError(llvm::Twine("gyre: broken invariant: ") + invariant);
}

inline void check(bool holds, const char *invariant) {
  if (!holds)
    broken(invariant);
}

} // namespace gyre
