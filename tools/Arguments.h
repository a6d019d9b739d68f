// The little that Gyre has to understand of a clang command line.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <vector>

namespace gyre {

using Words = std::vector<std::string>;

struct Arguments {
  /// "-cc1" or "-cc1as" if the command line bypasses clang's driver, else empty.
  std::string internalTool;
  /// The command line without Gyre's options. Response files stay unexpanded wherever they can.
  Words forClang;
  /// The values of `-mllvm` that are Gyre's.
  Words gyreOptions;
  /// The values of `-fpass-plugin`.
  Words passPlugins;
  bool compilesOnly = false;
  bool usesLto = false;
  bool namesLinker = false;
  bool silencesWarnings = false;
};

/// Never fails: what is wrong with a command line is for clang to say.
Arguments readArguments(llvm::ArrayRef<const char *> commandLine);

} // namespace gyre
