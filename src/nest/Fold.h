#pragma once

#include "nest/Graph.h"

namespace gyre {

/// A simpler node for the operation, or null. It covers what lifting and widening themselves produce; LLVM
/// has already simplified the source.
Node *fold(Graph &graph, const Operation &operation, llvm::Type *type, llvm::ArrayRef<Node *> operands);

} // namespace gyre
