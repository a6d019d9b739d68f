#pragma once

#include "nest/Nest.h"

#include "llvm/Support/raw_ostream.h"

#include <string>

namespace gyre {

/// Prints nests and their parts like source, with one name for each value.
class Printer {
public:
  explicit Printer(llvm::raw_ostream &out) : out(out) {}

  void print(const Nest &nest);
  /// A value as an expression; steps and carries go by their names.
  std::string text(const Node *value);
  std::string text(const Index &index);

private:
  class Walk;
  std::string expression(const Node &node);
  std::string call(const Node &node);
  const std::string &name(const Node *node);

  llvm::raw_ostream &out;
  llvm::DenseMap<const Node *, std::string> names;
  unsigned values = 0;
  unsigned counters = 0;
};

std::string operationName(const Operation &operation);
/// Such as `4*n - i + 1`.
std::string sumText(const Index &index, llvm::function_ref<std::string(const Node *)> symbolText);

/// What the source calls the array or object that an access goes to, such as `'dst'`; else "an array".
std::string describeAccessed(const Node &access);
std::string describeAccessed(const llvm::Instruction &access);

} // namespace gyre
