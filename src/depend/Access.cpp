#include "depend/Access.h"

#include "nest/Graph.h"
#include "nest/Print.h"
#include "nest/Ranges.h"

using namespace llvm;

namespace gyre {

namespace {

Index lengthOf(Node *bytes) {
  const bool exact =
      bytes->kind == Kind::Index && rangeOf(bytes->index).within(Interval::ofSigned(bytes->bits()));
  return exact ? bytes->index : symbolOrConstant(bytes);
}

} // namespace

Access Access::of(Node &step, const Graph &graph, unsigned operand) {
  Node *pointer = step.operands[operand];
  const bool split = pointer->kind == Kind::Address;
  return {&step,
          operand,
          split ? pointer->pointer() : pointer,
          split ? pointer->index : 0,
          step.isLoadOrStore() ? graph.sizeOf(step.accessType()) : lengthOf(step.operands[2]),
          step.kind != Kind::Load && operand == 0};
}

std::string describe(const Access &access) {
  const DebugLoc &position = access.step->origin->getDebugLoc();
  return (access.writes ? "the store to " : "the load from ") + describeAccessed(*access.step) +
         (position && position.getLine() > 0 ? " on line " + std::to_string(position.getLine()) : "");
}

SmallVector<Access, 8> accessesIn(const Block &block, const Graph &graph) {
  SmallVector<Access, 8> accesses;
  forEachStep(block, [&](Node *step) {
    if (step->isBulkMemory() && !step->isIntrinsic(Intrinsic::memset))
      accesses.push_back(Access::of(*step, graph, 1));
    if (step->isLoadOrStore() || step->isBulkMemory())
      accesses.push_back(Access::of(*step, graph));
  });
  return accesses;
}

} // namespace gyre
