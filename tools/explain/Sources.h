#pragma once

#include "llvm/ADT/StringMap.h"

#include <string>
#include <vector>

namespace gyre {

/// Source files, each read once.
class Sources {
public:
  /// Without their endings or a byte order mark; none if the file cannot be read.
  const std::vector<std::string> &linesOf(const std::string &file);

private:
  llvm::StringMap<std::vector<std::string>> files;
};

} // namespace gyre
