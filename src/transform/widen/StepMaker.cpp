#include "transform/widen/StepMaker.h"

using namespace llvm;

namespace gyre {

Node *StepMaker::append(const Node &model, Block &into, Type *type, ArrayRef<Node *> operands, Node *mask) {
  into.steps.push_back(
      graph.stepLike(model, into, model.type->isVoidTy() ? model.type : type, operands, mask));
  return into.steps.back();
}

Node *StepMaker::addressAt(const Node &access, unsigned part, const Index &number, int64_t bytes) {
  Node *address = access.pointer();
  const Index stride = uniform(varying.stride(address).value_or(0));
  return graph.address(uniform(address->pointer()),
                       uniform(address->index) + stride * (lanes.size() * part + number) + bytes);
}

} // namespace gyre
