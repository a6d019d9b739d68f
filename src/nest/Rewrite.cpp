#include "nest/Rewrite.h"

using namespace llvm;

namespace gyre {

Node *Substitution::operator()(Node *node) {
  if (!node)
    return nullptr;
  if (Node *known = nodes.lookup(node))
    return known;
  if (belongsOutside(node))
    return (*outer)(node);
  Node *mapped = rule ? rule(node) : nullptr;
  if (!mapped)
    mapped = rebuild(node);
  return nodes[node] = mapped;
}

Index Substitution::mapSymbol(Node *symbol) {
  if (symbol->kind != Kind::Counter && symbol->kind != Kind::Trips)
    return symbolOrConstant((*this)(symbol));
  if (const auto known = counters.find(symbol); known != counters.end())
    return known->second;
  return outer ? outer->mapSymbol(symbol) : Index::of(symbol);
}

Index Substitution::operator()(const Index &index) {
  return index.substitute([this](Node *symbol) { return mapSymbol(symbol); });
}

SmallVector<Node *, 3> Substitution::operator()(ArrayRef<Node *> list) {
  return map_to_vector<3>(list, [this](Node *node) { return (*this)(node); });
}

Node *Substitution::rebuild(Node *node) {
  switch (node->kind) {
  case Kind::Index:
    return graph.index((*this)(node->index), node->type);
  case Kind::Address: {
    Node *base = (*this)(node->pointer());
    return graph.address(base, (*this)(node->index), node->operation.flags);
  }
  case Kind::Op: {
    const SmallVector<Node *, 3> operands = (*this)(node->operands);
    return operands == node->operands ? node : graph.op(node->operation, node->type, operands, node->origin);
  }
  default:
    return node;
  }
}

namespace {

void rewriteBlock(Block &block, Substitution &map);

void rewriteStep(Node &step, Substitution &map) {
  step.mask = simplifyMask(map(step.mask));
  step.operands = map(step.operands);
  if (step.kind == Kind::Nested)
    rewriteBlock(*step.block, map);
}

void rewriteBlock(Block &block, Substitution &map) {
  for (Node *step : block.steps)
    rewriteStep(*step, map);
  for (Carry &carry : block.carries) {
    carry.start = map(carry.start);
    carry.next = map(carry.next);
  }
  if (block.count)
    block.count = map(*block.count);
  block.repeat = map(block.repeat);
  block.stays = map(block.stays);
  for (Index &fact : block.facts)
    fact = map(fact);
}

} // namespace

void rewriteOutputs(Nest &nest, Substitution &map) {
  for (Exit &exit : nest.exits) {
    exit.taken = map(exit.taken);
    exit.values = map(exit.values);
  }
  nest.finalState = map(nest.finalState);
}

void rewriteInPlace(Nest &nest, Substitution &map) {
  for (Node *step : make_range(find(nest.top->steps, nest.root->owner), nest.top->steps.end()))
    rewriteStep(*step, map);
  rewriteOutputs(nest, map);
}

void copyBody(const Block &source, Block &copy, Substitution &map, StepReplacer replace) {
  for (const auto [from, to] : zip_equal(source.carries, copy.carries))
    map.set(from.value, to.value);
  for (Node *step : source.steps)
    copyStep(*step, copy, map, replace);
  for (auto [from, to] : zip_equal(source.carries, copy.carries))
    to.next = map(from.next);
  copy.repeat = map(source.repeat);
  copy.origin = source.origin;
}

void copyStep(Node &step, Block &into, Substitution &map, StepReplacer replace) {
  if (replace && replace(step, into))
    return;
  Graph &graph = map.graph;
  if (step.kind != Kind::Nested) {
    const SmallVector<Node *, 3> operands = map(step.operands);
    into.steps.push_back(graph.stepLike(step, into, step.type, operands, map(step.mask)));
    map.set(&step, into.steps.back());
    return;
  }
  const Block &source = *step.block;
  Block &copy = *graph.loop(into, map(step.mask));
  if (source.count)
    copy.count = map(*source.count);
  copy.expectedRuns = source.expectedRuns;
  for (const Carry &carry : source.carries)
    graph.carry(copy, map(carry.start), carry.value->origin);
  map.setCounter(source.counter, Index::of(copy.counter));
  copyBody(source, copy, map, replace);
  for (const auto [from, to] : zip_equal(source.carries, copy.carries))
    map.set(from.result, to.result);
  into.steps.push_back(copy.owner);
}

} // namespace gyre
