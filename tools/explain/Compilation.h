// What to compile: files from the command line, or from a compile_commands.json.
#pragma once

#include "Arguments.h"

#include "llvm/Support/Error.h"

namespace gyre {

struct Compilation {
  /// Both absolute.
  std::string directory;
  std::string file;
  /// "clang" or "clang++".
  std::string driver;
  /// The arguments, the file among them, with response files expanded.
  Words arguments;
};

/// Without an `-O` among the flags, they are compiled at `-O2`.
llvm::Expected<std::vector<Compilation>> compilationsOf(const Words &files, const Words &flags);

/// `database` is the file or its folder. If `files` is empty, all its C and C++ files are taken.
llvm::Expected<std::vector<Compilation>> compilationsInDatabase(std::string database, const Words &files,
                                                                const Words &moreFlags);

/// The real path of `file` as seen from `directory`; relative if it lies under the current directory.
std::string shownPath(llvm::StringRef file, llvm::StringRef directory);

} // namespace gyre
