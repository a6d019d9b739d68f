#pragma once

#include "explain/Sources.h"
#include "explain/Wording.h"

namespace gyre {

/// Prints entries as a compiler prints diagnostics, in colour on a terminal.
class Terminal {
public:
  explicit Terminal(llvm::raw_ostream &out) : out(out) {}

  void print(const Entry &entry);

private:
  void message(const Place &place, llvm::StringRef label, llvm::raw_ostream::Colors colour,
               llvm::StringRef text);
  void excerpt(const Place &place);

  llvm::raw_ostream &out;
  Sources sources;
};

} // namespace gyre
