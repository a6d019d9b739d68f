#include "nest/Nest.h"

#include "support/Check.h"

#include "llvm/IR/PatternMatch.h"

#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;

namespace gyre {

bool Node::isBulkMemory() const {
  return isIntrinsic(Intrinsic::memset) || isIntrinsic(Intrinsic::memcpy) || isIntrinsic(Intrinsic::memmove);
}

bool Node::isSplat() const {
  return is(Instruction::ShuffleVector) && all_of(operation.immediates, [](int lane) { return lane == 0; });
}

const Node *Node::scratch() const {
  const Node *base = pointer()->kind == Kind::Address ? pointer()->pointer() : pointer();
  return base->is(Instruction::Alloca) ? base : nullptr;
}

Constant *Node::constant() const { return kind == Kind::Input ? dyn_cast<Constant>(existing) : nullptr; }

const APInt *Node::integer() const {
  const APInt *value = nullptr;
  return constant() && PatternMatch::match(constant(), PatternMatch::m_APInt(value)) ? value : nullptr;
}

bool Node::isInvariant() const { return !scope || scope->depth == 0; }

void Node::standFor(const Node &other) {
  alignment = std::min(alignment, other.alignment);
  tags = tags.merge(other.tags);
}

void Node::Profile(FoldingSetNodeID &key) const {
  const Flags &flags = operation.flags;
  const FastMathFlags math = flags.fastMath;
  unsigned packed = 0;
  for (const bool flag :
       {flags.noUnsignedWrap, flags.noSignedWrap, flags.exact, flags.disjoint, flags.nonNegative,
        flags.monotone, flags.fused, math.allowReassoc(), math.noNaNs(), math.noInfs(), math.noSignedZeros(),
        math.allowReciprocal(), math.allowContract(), math.approxFunc(), index.exact()})
    packed = (packed * 2) + (flag ? 1 : 0);
  for (const unsigned field :
       {static_cast<unsigned>(kind), packed, operation.opcode, static_cast<unsigned>(operation.predicate),
        operation.intrinsic, static_cast<unsigned>(operands.size())})
    key.AddInteger(field);
  key.AddPointer(type);
  key.AddPointer(operation.callee);
  for (const Node *operand : operands)
    key.AddInteger(operand->id);
  for (const int immediate : operation.immediates)
    key.AddInteger(immediate);
  key.AddInteger(index.constant());
  for (const Index::Term &term : index.terms()) {
    key.AddInteger(term.coefficient);
    key.AddInteger(term.factors.size());
    for (const Node *factor : term.factors)
      key.AddInteger(factor->id);
  }
}

bool Block::isInnermost() const {
  return none_of(steps, [](const Node *step) {
    return step->kind == Kind::Nested && (step->block->isLoop() || !step->block->isInnermost());
  });
}

bool Block::contains(const Block *other) const {
  while (other && other->depth > depth)
    other = other->parent;
  return other == this;
}

bool Block::variesIn(const Index &index) const {
  return index.anySymbol([&](const Node *symbol) { return contains(symbol); });
}

const Carry &Block::carryOf(const Node *node) const {
  const auto *found =
      find_if(carries, [&](const Carry &carry) { return carry.value == node || carry.result == node; });
  check(found != carries.end(), "a carried value belongs to its block");
  return *found;
}

void Nest::assume(ArrayRef<Assumption> more) {
  for (const Assumption &assumption : more) {
    if (is_contained(assumptions, assumption))
      continue;
    assumptions.push_back(assumption);
    if (assumption.form == Assumption::Form::NonNegative)
      top->facts.push_back(assumption.index);
  }
}

void forEachStep(const Block &block, function_ref<void(Node *)> visit) {
  for (Node *step : block.steps) {
    visit(step);
    if (step->kind == Kind::Nested)
      forEachStep(*step->block, visit);
  }
}

SmallVector<Block *, 4> loopsIn(Block &block) {
  SmallVector<Block *, 4> loops;
  if (block.isLoop())
    loops.push_back(&block);
  forEachStep(block, [&](const Node *step) {
    if (step->kind == Kind::Nested && step->block->isLoop())
      loops.push_back(step->block);
  });
  return loops;
}

void forEachInput(const Node &step, function_ref<void(Node *)> visit) {
  if (step.mask)
    visit(step.mask);
  for_each(step.operands, visit);
  if (step.kind != Kind::Nested)
    return;
  const Block &block = *step.block;
  if (block.count)
    for_each(block.count->symbols(), visit);
  if (block.repeat)
    visit(block.repeat);
  for (const Carry &carry : block.carries) {
    visit(carry.start);
    visit(carry.next);
  }
  for (const Node *inner : block.steps)
    forEachInput(*inner, visit);
}

void visitValues(Node *root, SmallPtrSetImpl<Node *> &seen, function_ref<bool(Node *)> descend) {
  SmallVector<Node *, 16> pending{root};
  while (!pending.empty()) {
    Node *node = pending.pop_back_val();
    if (seen.insert(node).second && descend(node) && node->isPure())
      append_range(pending, node->operands);
  }
}

bool variesAround(Node *value, const Nest &nest) {
  const Loop *outermost = nest.source->getOutermostLoop();
  bool varies = false;
  SmallPtrSet<Node *, 8> seen;
  visitValues(value, seen, [&](const Node *node) {
    const auto *phi = dyn_cast_or_null<PHINode>(node->existing);
    varies |= phi && outermost->contains(phi);
    return true;
  });
  return varies;
}

bool dependsOnStep(Node *value) {
  bool depends = false;
  SmallPtrSet<Node *, 8> seen;
  visitValues(value, seen, [&](const Node *node) {
    depends |= node->isStep() && !node->isInvariant();
    return !depends;
  });
  return depends;
}

} // namespace gyre
