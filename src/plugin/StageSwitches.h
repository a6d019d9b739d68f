// The options that take stage names.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace gyre {

/// False under `-gyre-disable` or `-gyre-use-llvm`.
bool stageRuns(llvm::StringRef stage);
bool stageIsDumped(llvm::StringRef stage);
/// Whether a stage has taken the place of the LLVM pass with this class name.
bool isRetired(llvm::StringRef llvmPass);

} // namespace gyre
