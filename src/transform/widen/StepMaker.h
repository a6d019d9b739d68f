#pragma once

#include "transform/widen/Widener.h"

namespace gyre {

/// What each way of widening a step works with.
class StepMaker {
public:
  explicit StepMaker(Widener &widener) : widener(widener) {}

protected:
  /// The address of an access whose stride is known, in the given lane, plus some bytes.
  Node *addressAt(const Node &access, unsigned part, const Index &number, int64_t bytes = 0);
  Node *append(const Node &model, Block &into, llvm::Type *type, llvm::ArrayRef<Node *> operands, Node *mask);

  Widener &widener;
  Graph &graph = widener.graph;
  const Lanes &lanes = widener.lanes;
  const Varying &varying = widener.varying;
  Substitution &uniform = widener.uniform;
  unsigned parts = widener.parts;
};

} // namespace gyre
