#include "transform/widen/Varying.h"

using namespace llvm;

namespace gyre {

Varying::Varying(const Block &loop, Graph &graph) : loop(&loop) {
  carried.insert(loop.counter);
  for (const Carry &carry : loop.carries)
    carried.insert(carry.value);
  for (size_t before = 0; before != carried.size();) {
    before = carried.size();
    known.clear();
    forEachStep(loop, [&](const Node *step) {
      if (step->kind != Kind::Nested)
        return;
      Block &inner = *step->block;
      if ((!inner.count || (*this)(*inner.count)) && !running.contains(&inner))
        carried.insert(running[&inner] = graph.placeholder(graph.integerType(1), inner));
      for (const Carry &carry : inner.carries)
        if (running.contains(&inner) || (*this)(step->mask) || (*this)(carry.start) || (*this)(carry.next))
          carried.insert_range(std::array{carry.value, carry.result});
    });
  }
}

bool Varying::operator()(const Node *node) const {
  if (!node || !loop->contains(node))
    return false;
  if (carried.contains(node))
    return true;
  if (const auto found = known.find(node); found != known.end())
    return found->second;
  const bool varies = any_of(node->operands, [this](const Node *operand) { return (*this)(operand); });
  return known[node] = varies;
}

bool Varying::operator()(const Index &index) const {
  return index.anySymbol([this](const Node *symbol) { return (*this)(symbol); });
}

std::optional<Index> Varying::stride(const Index &index) const {
  if (index.anySymbol([this](const Node *symbol) { return symbol != loop->counter && (*this)(symbol); }))
    return std::nullopt;
  return index.slope(loop->counter);
}

std::optional<Index> Varying::stride(const Node *pointer) const {
  if (!(*this)(pointer))
    return 0;
  return pointer->kind == Kind::Address && !(*this)(pointer->pointer()) ? stride(pointer->index)
                                                                        : std::nullopt;
}

} // namespace gyre
