// Where the plugin and LLVM's programs are.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>

namespace gyre {

/// Gyre.so, in the `lib` directory beside the one that really holds the running program.
llvm::Expected<std::string> findPlugin(const char *argv0);

/// A program of the LLVM that the plugin was built for, such as "clang".
std::string llvmProgram(llvm::StringRef name);

} // namespace gyre
