#include "nest/Tidy.h"

#include "nest/Rewrite.h"

using namespace llvm;

namespace gyre {
namespace {

bool staysAtStart(const Node *value, const Carry &carry, unsigned depth = 0) {
  constexpr unsigned deepest = 4;
  if (value == carry.value || value == carry.start)
    return true;
  return depth < deepest && value->is(Instruction::Select) &&
         staysAtStart(value->operands[1], carry, depth + 1) &&
         staysAtStart(value->operands[2], carry, depth + 1);
}

/// `entered ? result : start` is the result, since a loop that does not run leaves its starts.
Node *resultBehind(const Node *select) {
  for (const bool truth : {true, false}) {
    Node *result = select->operands[truth ? 1 : 2];
    if (result->kind == Kind::Result &&
        result->block->carryOf(result).start == select->operands[truth ? 2 : 1] &&
        any_of(conjuncts(result->block->owner->mask),
               [&](Literal entry) { return entry.condition == select->operands[0] && entry.truth == truth; }))
      return result;
  }
  return nullptr;
}

/// Everything that the nest's effects and outputs depend on.
class Liveness {
public:
  explicit Liveness(const Nest &nest) {
    forEachStep(*nest.top, [&](Node *step) {
      // A loop without a count may never end.
      if (step->kind == Kind::Store || step->kind == Kind::Resume || step->isBulkMemory() ||
          step->setsErrno() ||
          (step->kind == Kind::Nested && (!step->block->count || step->block == nest.root)))
        add(step);
    });
    for (const Exit &exit : nest.exits) {
      add(exit.taken);
      addAll(exit.values);
    }
    addAll(nest.finalState);
    add(nest.work);
    for (const Assumption &assumption : nest.assumptions) {
      add(assumption.condition);
      addAll(assumption.index.symbols());
    }
    while (!pending.empty())
      follow(*pending.pop_back_val());
  }

  [[nodiscard]] bool contains(const Node *node) const { return live.contains(node); }

private:
  void add(Node *node) {
    if (node && live.insert(node).second)
      pending.push_back(node);
  }
  void addAll(ArrayRef<Node *> nodes) {
    for (Node *node : nodes)
      add(node);
  }
  void follow(const Node &node) {
    add(node.mask);
    if (node.scope)
      add(node.scope->owner);
    if (node.kind == Kind::Result)
      add(node.block->owner);
    addAll(node.operands);
    if (node.kind == Kind::Nested) {
      add(node.block->repeat);
      add(node.block->limit);
      if (node.block->count)
        addAll(node.block->count->symbols());
    } else if (node.kind == Kind::Carried || node.kind == Kind::Result) {
      const Carry &carry = (node.kind == Kind::Result ? node.block : node.scope)->carryOf(&node);
      addAll({carry.start, carry.next});
    }
  }

  SmallPtrSet<const Node *, 32> live;
  SmallVector<Node *, 32> pending;
};

void pruneBlock(Block &block, const Liveness &live, bool keepLoads) {
  erase_if(block.carries,
           [&](const Carry &carry) { return !live.contains(carry.value) && !live.contains(carry.result); });
  erase_if(block.steps, [&](const Node *step) {
    return !(keepLoads && step->kind == Kind::Load) && !live.contains(step);
  });
  for (const Node *step : block.steps)
    if (step->kind == Kind::Nested)
      pruneBlock(*step->block, live, false);
}

} // namespace

bool foldCarries(Nest &nest) {
  Graph &graph = *nest.graph;
  DenseMap<const Node *, Node *> equal;
  for (const Block *loop : loopsIn(*nest.root)) {
    DenseMap<const Node *, const Carry *> byNext;
    for (const Carry &carry : loop->carries) {
      const Carry *first = byNext.try_emplace(carry.next, &carry).first->second;
      if (staysAtStart(carry.next, carry)) {
        equal[carry.value] = equal[carry.result] = carry.start;
      } else if (first != &carry && first->start == carry.start) {
        equal[carry.value] = first->value;
        equal[carry.result] = first->result;
      } else if (loop != nest.root && !loop->contains(carry.next)) {
        equal[carry.result] = graph.select(loop->owner->mask, carry.next, carry.start);
      } else if (first != &carry) {
        equal[carry.result] = graph.select(loop->owner->mask, first->result, carry.start);
      }
    }
  }
  bool changed = false;
  Substitution map(graph, [&](Node *node) -> Node * {
    Node *simpler = node->is(Instruction::Select) ? resultBehind(node) : equal.lookup(node);
    changed |= simpler != nullptr;
    return map(simpler);
  });
  rewriteInPlace(nest, map);
  return changed;
}

void prune(Nest &nest) {
  // Until the nest is complete, its guard may come to read anything that the top loads.
  pruneBlock(*nest.top, Liveness(nest), nest.root != nullptr);
}

} // namespace gyre
