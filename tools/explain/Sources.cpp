#include "explain/Sources.h"

#include "Subcommand.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gyre {

const std::vector<std::string> &Sources::linesOf(const std::string &file) {
  const auto [known, fresh] = files.try_emplace(file);
  if (!fresh)
    return known->second;
  const std::string contents = contentsOf(file);
  StringRef text = contents;
  text.consume_front("\xEF\xBB\xBF");
  while (!text.empty()) {
    const StringRef line = text.take_front(text.find_first_of("\r\n"));
    known->second.push_back(harmless(line));
    text = text.drop_front(line.size());
    text.consume_front("\r");
    text.consume_front("\n");
  }
  return known->second;
}

} // namespace gyre
