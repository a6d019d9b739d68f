#include "nest/Rewrite.h"

#include "nest/Ranges.h"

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

void Substitution::forget(const Block &block) {
  for (auto entry = nodes.begin(); entry != nodes.end(); ++entry)
    if (block.contains(entry->first))
      nodes.erase(entry);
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
  block.limit = map(block.limit);
  block.stays = map(block.stays);
  block.checks = map(block.checks);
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

Block &openCopy(const Block &source, Block &into, Node *mask, Substitution &map) {
  Block &copy = *map.graph.loop(into, mask);
  if (source.count)
    copy.count = map(*source.count);
  copy.origin = source.origin;
  copy.role = source.role;
  copy.expectedRuns = source.expectedRuns;
  copy.basesApart = source.basesApart;
  return copy;
}

void copyFacts(const Block &source, Block &copy, Substitution &map) {
  SmallVector<Index, 4> facts(source.facts.begin(), source.facts.end());
  if (source.count)
    facts.append({*source.count - 1 - Index::of(source.counter), Index::of(source.counter)});
  for (const Index &fact : facts)
    if (const Index mapped = map(fact); mapped.exact() && rangeOf(mapped).low < 0 &&
                                        !is_contained(copy.facts, mapped) &&
                                        (!copy.count || mapped != *copy.count - 1 - Index::of(copy.counter)))
      copy.facts.push_back(mapped);
}

namespace {

/// Fills `copy` with one iteration of `source`, whose counter is already mapped, and appends it to its
/// parent.
void copyBody(const Block &source, Block &copy, MutableArrayRef<Node *> state, Substitution &map,
              StepReplacer replace) {
  for (const auto [carry, value] : zip_equal(source.carries, state)) {
    const Carry &added = copy.carries[map.graph.carry(copy, value, carry.value->origin)];
    map.set(carry.value, added.value);
    value = added.result;
  }
  for (Node *step : source.steps)
    copyStep(*step, copy, map, replace);
  for (auto [from, to] : zip_equal(source.carries, copy.carries))
    to.next = map(from.next);
  copy.repeat = map(source.repeat);
  copy.limit = map(source.limit);
  copy.stays = map(source.stays);
  copyFacts(source, copy, map);
  copy.parent->steps.push_back(copy.owner);
}

} // namespace

SmallVector<Node *, 4> startsOf(const Block &block, Substitution &map) {
  return map_to_vector<4>(block.carries, [&](const Carry &carry) { return map(carry.start); });
}

void setResults(const Block &block, ArrayRef<Node *> state, Substitution &map) {
  for (const auto [carry, value] : zip_equal(block.carries, state))
    map.set(carry.result, value);
}

Block &copyIterations(const Block &loop, Block &into, const Iterations &iterations,
                      MutableArrayRef<Node *> state, Substitution &inside, StepReplacer replace) {
  Block &copy = openCopy(loop, into, iterations.mask, inside);
  copy.count = iterations.count;
  copy.facts.push_back(iterations.count - 1);
  inside.setCounter(loop.counter, iterations.first + (copy.isLoop() ? Index::of(copy.counter) : 0));
  copyBody(loop, copy, state, inside, replace);
  return copy;
}

void copyStep(Node &step, Block &into, Substitution &map, StepReplacer replace) {
  if (replace && replace(step, into))
    return;
  if (step.kind != Kind::Nested) {
    const SmallVector<Node *, 3> operands = map(step.operands);
    into.steps.push_back(map.graph.stepLike(step, into, step.type, operands, map(step.mask)));
    map.set(&step, into.steps.back());
    return;
  }
  const Block &source = *step.block;
  Block &copy = openCopy(source, into, map(step.mask), map);
  SmallVector<Node *, 4> state = startsOf(source, map);
  map.setCounter(source.counter, Index::of(copy.counter));
  copyBody(source, copy, state, map, replace);
  setResults(source, state, map);
}

} // namespace gyre
