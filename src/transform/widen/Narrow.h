#pragma once

#include "target/Machine.h"
#include "transform/widen/Varying.h"

namespace gyre {

/// Undoes C's promotion to `int` where the result allows, so that more lanes fit in a register.
class Narrower {
public:
  Narrower(Graph &graph, const Varying &varying, const Machine &machine, llvm::ElementCount lanes)
      : graph(graph), varying(varying), machine(machine), lanes(lanes) {}

  /// An equal value computed in narrower arithmetic, for a truncation or a comparison; otherwise `node`.
  Node *narrowed(Node *node);

private:
  /// A value of `bits` bits whose low `demanded` bits are those of `node`; null if that needs wide work.
  Node *within(Node *node, unsigned bits, unsigned demanded);
  Node *compute(Node *node, unsigned bits, unsigned demanded);
  Node *computeShift(Node *node, unsigned bits, unsigned demanded);
  Node *rounded(Node *node, unsigned bits, unsigned demanded);
  Node *average(Node *node, unsigned bits);
  Node *saturated(Node *node, unsigned bits);
  llvm::SmallVector<Node *, 2> narrowFactors(const Node &product, unsigned bits);
  Node *highProduct(Node *shift, unsigned bits, unsigned demanded);
  Node *fractionalProduct(Node *shift, unsigned bits);
  Node *onWholeValues(Node *node, unsigned bits, bool isSigned);

  Graph &graph;
  const Varying &varying;
  const Machine &machine;
  llvm::ElementCount lanes;
  llvm::DenseMap<std::tuple<const Node *, unsigned, unsigned>, Node *> known;
};

} // namespace gyre
