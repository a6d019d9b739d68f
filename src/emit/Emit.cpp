#include "emit/Emit.h"

#include "emit/Instructions.h"
#include "loop/VectorHints.h"
#include "nest/Ranges.h"
#include "nest/Schedule.h"
#include "support/Check.h"

#include "llvm/IR/MDBuilder.h"

using namespace llvm;

namespace gyre {
namespace {

using Region = Schedule::Region;

bool isInTail(const Block *block) { return block && (block->followsWider || isInTail(block->parent)); }

LoopOutcome outcomeOf(const Block &loop, const Nest &nest) {
  switch (loop.role) {
  case Block::Role::Source:
    return nest.runsSeldom ? LoopOutcome::Fallback : LoopOutcome::Copy;
  case Block::Role::InLanes:
    return nest.runsSeldom || isInTail(&loop) ? LoopOutcome::Remainder : LoopOutcome::Settled;
  case Block::Role::Widened:
    return loop.followsWider ? LoopOutcome::NarrowerVector : LoopOutcome::Vector;
  case Block::Role::Remainder:
    return LoopOutcome::Remainder;
  }
  broken("a loop has a role");
}

/// The term that changes most often, so that the sum of the others can be hoisted.
const Index::Term &innermostTerm(const Index &index) {
  const auto depth = [](const Index::Term &term) {
    unsigned deepest = 0;
    for (const Node *factor : term.factors)
      deepest = std::max(deepest, factor->scope ? factor->scope->depth : 0);
    return deepest;
  };
  return *max_element(index.terms(),
                      [&](const Index::Term &a, const Index::Term &b) { return depth(a) < depth(b); });
}

class Emitter {
public:
  explicit Emitter(const Nest &nest)
      : nest(nest), graph(*nest.graph), source(*nest.source), preheader(source.getLoopPreheader()),
        builder(graph.context) {}

  void run();

private:
  BasicBlock *newBlock(const Twine &name) {
    return BasicBlock::Create(graph.context, "gyre." + name, preheader->getParent(), source.getHeader());
  }
  void define(const Node *node, Value *value);
  Value *value(Node *node);
  Value *emitIndex(const Index &index, Type *type);
  Value *emitAddress(const Node &address);
  Value *emitNode(Node &node);
  void emitEntries(const Region &region);
  /// Forgets the pure values made since `mark`, which the code that follows cannot see.
  void closeScope(size_t mark);
  void emitBranch(const Region &branch);
  void emitBlock(const Block &block, const Region &body);
  SmallVector<Value *, 4> emitLoop(const Block &loop, const Region &body, ArrayRef<Value *> starts);
  void emitResume(const Node &resume);
  void emitExits();
  MDNode *weights(double taken, double notTaken);

  const Nest &nest;
  Graph &graph;
  const Loop &source;
  BasicBlock *preheader;
  IRBuilder<> builder;
  DenseMap<const Node *, Value *> values;
  SmallVector<const Node *, 32> pureValues;
  /// The source loop's new preheader.
  BasicBlock *resumed = nullptr;
};

void Emitter::define(const Node *node, Value *value) {
  values[node] = value;
  if (node->isPure())
    pureValues.push_back(node);
}

void Emitter::closeScope(size_t mark) {
  while (pureValues.size() > mark)
    values.erase(pureValues.pop_back_val());
}

Value *Emitter::value(Node *node) {
  if (node->existing)
    return node->existing;
  if (Value *known = values.lookup(node))
    return known;
  check(node->kind == Kind::Index || node->kind == Kind::Address,
        "only the pieces of an index have no place");
  define(node, emitNode(*node));
  return values.at(node);
}

// Indices wrap, and may be computed for lanes that do not run, so their arithmetic carries no flags.
Value *Emitter::emitIndex(const Index &index, Type *type) {
  const auto part = [&](const Index &piece) { return value(graph.index(piece, type)); };
  if (Node *symbol = index.asSymbol())
    return builder.CreateSExtOrTrunc(value(symbol), type);
  if (index.constant() != 0)
    return builder.CreateAdd(part(index.withoutConstant()), part(index.constant()));
  const Index::Term &term = innermostTerm(index);
  if (index.terms().size() > 1) {
    Value *rest = part(index - Index::of(term));
    return builder.CreateAdd(rest, part(Index::of(term)));
  }
  Value *rest = part(Index::of({term.coefficient, Index::Monomial(ArrayRef(term.factors).drop_back())}));
  return builder.CreateMul(part(Index::of(term.factors.back())), rest);
}

Value *Emitter::emitAddress(const Node &address) {
  const Index &index = address.index;
  const Index last = index.constant() != 0 || index.terms().empty() ? Index(index.constant())
                                                                    : Index::of(innermostTerm(index));
  Value *base = value(graph.address(address.pointer(), index - last));
  return builder.CreatePtrAdd(base, value(graph.index(last, graph.layout.getIndexType(address.type))));
}

Value *Emitter::emitNode(Node &node) {
  if (node.kind == Kind::Index)
    return emitIndex(node.index, node.type);
  if (node.kind == Kind::Address)
    return emitAddress(node);
  const SmallVector<Value *, 3> operands =
      map_to_vector<3>(node.operands, [this](Node *operand) { return value(operand); });
  Value *mask = node.mask && node.mask->type->isVectorTy() ? value(node.mask) : nullptr;
  const IRBuilderBase::InsertPointGuard restorePosition(builder);
  if (node.origin && node.origin->getDebugLoc())
    builder.SetCurrentDebugLocation(node.origin->getDebugLoc());
  return emitInstruction(builder, node, operands, mask);
}

void Emitter::emitEntries(const Region &region) {
  for (const Schedule::Entry &entry : region.entries) {
    if (!entry.node)
      emitBranch(*entry.region);
    else if (entry.region)
      emitBlock(*entry.node->block, *entry.region);
    else if (entry.node->kind == Kind::Resume)
      emitResume(*entry.node);
    else if (!values.contains(entry.node))
      define(entry.node, emitNode(*entry.node));
  }
}

MDNode *Emitter::weights(double taken, double notTaken) {
  constexpr double scale = 100;
  const auto weight = [](double runs) { return static_cast<uint32_t>(std::clamp(runs * scale, 1.0, 1e9)); };
  return preheader->getParent()->hasProfileData()
             ? MDBuilder(graph.context).createBranchWeights(weight(taken), weight(notTaken))
             : nullptr;
}

void Emitter::emitBranch(const Region &branch) {
  BasicBlock *before = builder.GetInsertBlock();
  BasicBlock *inside = newBlock("then");
  BasicBlock *after = BasicBlock::Create(graph.context, "gyre.endif");
  builder.CreateCondBr(value(branch.mask), inside, after);
  builder.SetInsertPoint(inside);
  const size_t mark = pureValues.size();
  emitEntries(branch);
  closeScope(mark);
  const bool leaves = inside->getTerminator() != nullptr;
  if (!leaves)
    builder.CreateBr(after);
  after->insertInto(preheader->getParent(), source.getHeader());
  builder.SetInsertPoint(after);
  for (const Schedule::Entry &entry : branch.entries)
    if (entry.node->isStep() && !entry.node->type->isVoidTy() && !leaves) {
      PHINode *merged = builder.CreatePHI(entry.node->type, 2);
      merged->addIncoming(values.at(entry.node), inside);
      merged->addIncoming(PoisonValue::get(entry.node->type), before);
      values[entry.node] = merged;
    }
}

SmallVector<Value *, 4> Emitter::emitLoop(const Block &loop, const Region &body, ArrayRef<Value *> starts) {
  const bool isShort =
      body.count && graph.layout.getIndexSizeInBits(0) <= 32 && rangeOf(*loop.count).high <= UINT32_MAX;
  Type *type = graph.integerType(isShort ? 32 : 64);
  Value *count = body.count ? builder.CreateTrunc(value(body.count), type) : nullptr;
  BasicBlock *before = builder.GetInsertBlock();
  BasicBlock *header = newBlock(loop.role == Block::Role::Widened ? "vector" : "loop");
  builder.CreateBr(header);
  builder.SetInsertPoint(header);
  const auto startPhi = [&](const Node *node, Value *start) {
    PHINode *phi = builder.CreatePHI(start->getType(), 2);
    phi->addIncoming(start, before);
    values[node] = phi;
    return phi;
  };
  PHINode *counter = startPhi(loop.counter, ConstantInt::get(type, 0));
  SmallVector<PHINode *, 4> phis;
  for (const auto [carry, start] : zip_equal(loop.carries, starts))
    phis.push_back(startPhi(carry.value, start));
  values[loop.counter] = builder.CreateZExt(counter, graph.countType());
  emitEntries(body);

  SmallVector<Value *, 4> nexts =
      map_to_vector<4>(loop.carries, [this](const Carry &carry) { return value(carry.next); });
  Value *completed = builder.CreateAdd(counter, ConstantInt::get(type, 1), "", true, !isShort);
  Value *again = count ? builder.CreateICmpNE(completed, count) : value(loop.repeat);
  counter->addIncoming(completed, builder.GetInsertBlock());
  for (const auto [phi, next] : zip_equal(phis, nexts))
    phi->addIncoming(next, builder.GetInsertBlock());
  BasicBlock *done = newBlock("done");
  builder.CreateCondBr(again, header, done, weights(loop.expectedRuns - 1, 1))
      ->setMetadata(LLVMContext::MD_loop,
                    loopIdAfter(loop.origin->getLoopID(), outcomeOf(loop, nest), graph.context));
  builder.SetInsertPoint(done);
  return nexts;
}

void Emitter::emitBlock(const Block &block, const Region &body) {
  const SmallVector<Value *, 4> starts =
      map_to_vector<4>(block.carries, [this](const Carry &carry) { return value(carry.start); });
  BasicBlock *before = builder.GetInsertBlock();
  BasicBlock *after = nullptr;
  if (Node *mask = block.owner->mask) {
    BasicBlock *inside = newBlock("enter");
    after = BasicBlock::Create(graph.context, "gyre.join");
    builder.CreateCondBr(value(mask), inside, after,
                         block.isLoop() ? nullptr : weights(block.expectedRuns, 1 - block.expectedRuns));
    builder.SetInsertPoint(inside);
  }
  const size_t mark = pureValues.size();
  SmallVector<Value *, 4> results;
  if (block.isLoop()) {
    const DebugLoc outer = builder.getCurrentDebugLocation();
    builder.SetCurrentDebugLocation(block.origin->getLoopLatch()->getTerminator()->getDebugLoc());
    results = emitLoop(block, body, starts);
    builder.SetCurrentDebugLocation(outer);
  } else {
    values[block.counter] = builder.getInt64(0);
    for (const auto [carry, start] : zip_equal(block.carries, starts))
      values[carry.value] = start;
    emitEntries(body);
    results = map_to_vector<4>(block.carries, [this](const Carry &carry) { return value(carry.next); });
  }
  closeScope(mark);
  if (after) {
    BasicBlock *last = builder.GetInsertBlock();
    builder.CreateBr(after);
    after->insertInto(preheader->getParent(), source.getHeader());
    builder.SetInsertPoint(after);
    for (const auto [result, start] : zip_equal(results, starts)) {
      PHINode *merged = builder.CreatePHI(start->getType(), 2);
      merged->addIncoming(result, last);
      merged->addIncoming(start, before);
      result = merged;
    }
  }
  for (const auto [carry, result] : zip_equal(block.carries, results))
    values[carry.result] = result;
}

void Emitter::emitResume(const Node &resume) {
  BasicBlock *header = source.getHeader();
  if (!resumed) {
    resumed = BasicBlock::Create(graph.context, "gyre.resume");
    for (const PHINode &phi : header->phis())
      PHINode::Create(phi.getType(), 2, "", resumed);
  }
  const SmallVector<Value *, 4> state =
      map_to_vector<4>(resume.operands, [this](Node *operand) { return value(operand); });
  auto phi = resumed->begin();
  for (Value *carried : state)
    cast<PHINode>(*phi++).addIncoming(carried, builder.GetInsertBlock());
  builder.CreateBr(resumed);
}

void Emitter::emitExits() {
  for (const Exit &exit : nest.exits) {
    const SmallVector<Value *, 4> outputs =
        map_to_vector<4>(exit.values, [this](Node *output) { return value(output); });
    for (const auto [phi, output] : zip_equal(exit.target->phis(), outputs))
      phi.addIncoming(output, builder.GetInsertBlock());
    if (!exit.taken) {
      builder.CreateBr(exit.target);
      return;
    }
    BasicBlock *next = newBlock("leave");
    builder.CreateCondBr(value(exit.taken), exit.target, next);
    builder.SetInsertPoint(next);
  }
}

void Emitter::run() {
  const Schedule schedule(nest);
  BasicBlock *header = source.getHeader();
  BasicBlock *entry = newBlock("nest");
  builder.SetInsertPoint(entry);
  builder.SetCurrentDebugLocation(source.getLoopLatch()->getTerminator()->getDebugLoc());
  emitEntries(schedule.top());
  emitExits();

  preheader->getTerminator()->replaceSuccessorWith(header, entry);
  if (!resumed) {
    header->removePredecessor(preheader, true);
    return;
  }
  resumed->insertInto(header->getParent(), header);
  builder.SetInsertPoint(resumed);
  builder.CreateBr(header);
  for (const auto [phi, state] : zip_equal(header->phis(), resumed->phis())) {
    phi.setIncomingValueForBlock(preheader, &state);
    phi.replaceIncomingBlockWith(preheader, resumed);
  }
}

} // namespace

void emit(const Nest &nest) { Emitter(nest).run(); }

} // namespace gyre
