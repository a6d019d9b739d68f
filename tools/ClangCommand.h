// How clang and lld are told to load Gyre.
#pragma once

#include "Arguments.h"

#include "llvm/ADT/StringRef.h"

namespace gyre {

/// The flag with which clang loads the plugin.
std::string compileFlag(llvm::StringRef plugin);

/// The flag with which clang links through lld.
inline constexpr const char *useLldFlag = "-fuse-ld=lld";

/// The flags with which clang makes lld load the plugin and accept its options.
Words linkFlags(llvm::StringRef plugin, llvm::ArrayRef<std::string> gyreOptions = {});

struct ClangCommand {
  /// The program, then its arguments.
  Words words;
  /// Set if a link-time optimisation will run in this linker, which cannot load Gyre.
  std::string linkerWithoutGyre;
};

/// The command that does what `clang` would do with `arguments`, with Gyre loaded wherever code is optimised.
ClangCommand withGyre(const std::string &clang, const Arguments &arguments, llvm::StringRef plugin);

} // namespace gyre
