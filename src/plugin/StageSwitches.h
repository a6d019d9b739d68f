// The options that take stage names.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace gyre {

/// False under `-gyre-disable` or `-gyre-use-llvm`.
bool stageRuns(llvm::StringRef stage);
/// True under `-gyre-disable` alone: neither the stage nor the pass that it replaces runs.
bool stageIsDisabled(llvm::StringRef stage);
bool stageIsDumped(llvm::StringRef stage);
/// Whether a stage has taken the place of the LLVM pass with this name.
bool isRetired(llvm::StringRef llvmPass);

} // namespace gyre
