#pragma once

#include "nest/Nest.h"

#include "llvm/Analysis/AliasAnalysis.h"

namespace gyre {

/// Whether two accesses can ever touch the same object, in any two iterations.
class Aliasing {
public:
  explicit Aliasing(llvm::AAResults &results);

  /// One of a step's pointers: operand 0, or operand 1 for the source of a copy.
  struct Pointer {
    const Node *step;
    unsigned operand = 0;
  };
  bool mayAlias(Pointer a, Pointer b);

private:
  static llvm::MemoryLocation location(Pointer pointer);

  llvm::BatchAAResults batch;
};

} // namespace gyre
