#include "nest/Lift.h"

#include "nest/BodyFlow.h"
#include "nest/Liftable.h"
#include "target/Builtins.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gyre {
namespace {

/// How far arithmetic before the nest is followed, to relate its bounds and addresses to each other.
constexpr unsigned outsideDepth = 8;
constexpr unsigned dominatorsSearched = 12;

Flags flagsOf(const Instruction &instruction) {
  Flags flags;
  if (isa<OverflowingBinaryOperator, TruncInst>(instruction)) {
    flags.noUnsignedWrap = instruction.hasNoUnsignedWrap();
    flags.noSignedWrap = instruction.hasNoSignedWrap();
  }
  if (const auto *address = dyn_cast<GetElementPtrInst>(&instruction))
    flags.noSignedWrap = address->hasNoUnsignedSignedWrap();
  if (const auto *bits = dyn_cast<PossiblyDisjointInst>(&instruction))
    flags.disjoint = bits->isDisjoint();
  flags.exact = isa<PossiblyExactOperator>(instruction) && instruction.isExact();
  flags.nonNegative = isa<PossiblyNonNegInst>(instruction) && instruction.hasNonNeg();
  if (isa<FPMathOperator>(instruction))
    flags.fastMath = instruction.getFastMathFlags();
  return flags;
}

Operation operationOf(const Instruction &instruction) {
  Operation operation{.opcode = instruction.getOpcode(), .flags = flagsOf(instruction)};
  if (const auto *compare = dyn_cast<CmpInst>(&instruction)) {
    operation.predicate = compare->getPredicate();
  } else if (const auto *call = dyn_cast<CallInst>(&instruction)) {
    operation.intrinsic = call->getIntrinsicID();
    operation.callee = isa<IntrinsicInst>(call) ? nullptr : call->getCalledFunction();
  } else if (const auto *shuffle = dyn_cast<ShuffleVectorInst>(&instruction)) {
    append_range(operation.immediates, shuffle->getShuffleMask());
  } else if (const auto *extract = dyn_cast<ExtractValueInst>(&instruction)) {
    append_range(operation.immediates, extract->indices());
  } else if (const auto *insert = dyn_cast<InsertValueInst>(&instruction)) {
    append_range(operation.immediates, insert->indices());
  }
  return operation;
}

/// Whether the instruction is safe whatever its operands turn out to be.
bool canRunAnywhere(const Instruction &instruction) {
  if (instruction.mayReadOrWriteMemory() || (isa<CallInst>(instruction) && !isa<IntrinsicInst>(instruction)))
    return false;
  if (const auto *call = dyn_cast<IntrinsicInst>(&instruction))
    return call->getCalledFunction()->isSpeculatable();
  return isSafeToSpeculativelyExecute(&instruction);
}

bool isIndexArithmetic(const Instruction &instruction) {
  const auto isWord = [&](const Value *value) {
    Type *type = value->getType();
    return type->isIntOrPtrTy() && instruction.getDataLayout().getTypeSizeInBits(type) <= 64;
  };
  if (!isWord(&instruction) || !all_of(instruction.operands(), isWord))
    return false;
  if (const auto *address = dyn_cast<GetElementPtrInst>(&instruction))
    return !address->getSourceElementType()->isScalableTy();
  return isa<SExtInst, ZExtInst, TruncInst, PtrToIntInst, ICmpInst>(instruction) ||
         (isa<BinaryOperator>(instruction) && !instruction.isIntDivRem()) ||
         (isa<SelectInst>(instruction) && instruction.getType()->isIntegerTy(1));
}

class Lifter {
public:
  Lifter(const Loop &source, bool trustChecks, const Analyses &analyses, Graph &graph)
      : source(source), trustChecks(trustChecks), analyses(analyses), graph(graph) {}

  OrRefusal<LiftedNest> run();

private:
  /// For each edge out of a loop: when it is the one taken.
  using ExitMasks = SmallVector<std::pair<Loop::Edge, Node *>, 2>;

  std::optional<ExitMasks> liftLoop(const Loop &loop, Block &parent, Node *mask);
  ExitMasks liftExits(const Loop &loop, Block &block, BodyFlow &flow);
  void liftPlace(BasicBlock &place, Block &block, BodyFlow &flow);
  Node *liftPhi(PHINode &phi, Block &block, BodyFlow &flow);
  void liftBranch(Instruction &terminator, Block &block, BodyFlow &flow);
  Node *liftStep(Instruction &instruction, Block &block, Node *mask);
  Node *liftPure(Instruction &instruction, function_ref<Node *(Value *)> operand);
  Node *liftWithErrno(Instruction &call, Intrinsic::ID pure, Block &block, Node *mask);
  Node *liftBuiltin(Instruction &call, PortableBuiltin builtin, const Block &block);
  Node *outside(Value *value, unsigned depth);
  Node *valueIn(Value *value, const Block &block);
  Node *carryOut(Node *value, Block &block);
  SmallVector<Node *, 4> entryConditions();

  const Loop &source;
  bool trustChecks;
  bool sawCheck = false;
  const Analyses &analyses;
  Graph &graph;
  Nest nest;
  DenseMap<Value *, Node *> values;
  /// An alias scope that is declared inside the nest holds for one iteration only.
  bool declaresScopes = any_of(source.blocks(), [](const BasicBlock *block) {
    return any_of(*block,
                  [](const Instruction &instruction) { return isa<NoAliasScopeDeclInst>(instruction); });
  });
};

Node *Lifter::liftPure(Instruction &instruction, function_ref<Node *(Value *)> operand) {
  if (auto *address = dyn_cast<GetElementPtrInst>(&instruction)) {
    const unsigned bits = graph.layout.getIndexTypeSizeInBits(address->getType());
    SmallMapVector<Value *, APInt, 4> scaled;
    APInt constant(bits, 0);
    address->collectOffset(graph.layout, bits, scaled, constant);
    Index offset = constant.getSExtValue();
    for (const auto &[value, scale] : scaled)
      offset += symbolOrConstant(operand(value)) * scale.getSExtValue();
    return graph.address(operand(address->getPointerOperand()), offset, flagsOf(instruction));
  }
  const auto *call = dyn_cast<CallInst>(&instruction);
  SmallVector<Node *, 3> operands;
  for (Value *value : call ? call->args() : std::as_const(instruction).operands())
    operands.push_back(operand(value));
  return graph.op(operationOf(instruction), instruction.getType(), operands, &instruction);
}

Node *Lifter::outside(Value *value, unsigned depth) {
  if (Node *known = values.lookup(value))
    return known;
  Node *node = nullptr;
  auto *instruction = dyn_cast<Instruction>(value);
  if (instruction && depth < outsideDepth && isIndexArithmetic(*instruction)) {
    node = liftPure(*instruction, [&](Value *operand) { return outside(operand, depth + 1); });
    // Only the instruction that the node was made from is sure to be no more poisonous than the node.
    if (node->origin == instruction)
      node->existing = value;
  } else if (isa<ConstantExpr>(value) && isa<GEPOperator>(value) && value->getType()->isPointerTy()) {
    APInt offset(graph.layout.getIndexTypeSizeInBits(value->getType()), 0);
    Value *base = value->stripAndAccumulateConstantOffsets(graph.layout, offset, true);
    node = base->getType() == value->getType() ? graph.address(graph.input(base), offset.getSExtValue())
                                               : graph.input(value);
  } else {
    node = graph.input(value);
    if (value->getType()->isIntegerTy() && !isa<Constant>(value))
      if (ConstantRange range = analyses.evolution.getSignedRange(analyses.evolution.getSCEV(value));
          !range.isEmptySet())
        node->knownRange = range;
  }
  return values[value] = node;
}

/// The value that `value`, computed in `block`, had in the block's last iteration.
Node *Lifter::carryOut(Node *value, Block &block) {
  for (const Carry &carry : block.carries)
    if (carry.next == value)
      return carry.result;
  Carry &added = block.carries[graph.carry(block, graph.poison(value->type), value->origin)];
  added.next = value;
  return added.result;
}

Node *Lifter::valueIn(Value *value, const Block &block) {
  const auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction || !source.contains(instruction))
    return outside(value, 0);
  Node *node = values.at(value);
  while (node->scope && !node->scope->contains(&block))
    node = carryOut(node, *node->scope);
  return node;
}

Node *Lifter::liftPhi(PHINode &phi, Block &block, BodyFlow &flow) {
  SmallVector<std::pair<Node *, Node *>, 4> arms;
  for (const unsigned edge : seq(phi.getNumIncomingValues()))
    arms.emplace_back(flow.arrivesBy(phi.getIncomingBlock(edge), phi.getParent()),
                      valueIn(phi.getIncomingValue(edge), block));
  // The last arm needs no condition, so that is the place for a switch's default.
  std::ranges::stable_partition(arms, [](const auto &arm) { return conjuncts(arm.first).size() < 2; });
  Node *merged = arms.pop_back_val().second;
  for (const auto &[condition, value] : reverse(arms))
    merged = graph.select(condition, value, merged);
  return merged;
}

void Lifter::liftBranch(Instruction &terminator, Block &block, BodyFlow &flow) {
  BasicBlock *from = terminator.getParent();
  MapVector<BasicBlock *, Node *> conditions;
  const auto add = [&](BasicBlock *to, Node *condition) {
    Node *&known = conditions.try_emplace(to, graph.boolean(false)).first->second;
    known = graph.either(known, condition);
  };
  if (auto *choice = dyn_cast<SwitchInst>(&terminator)) {
    Node *chosen = valueIn(choice->getCondition(), block);
    Node *anyCase = graph.boolean(false);
    for (const auto &option : choice->cases()) {
      Node *matches = graph.compare(CmpInst::ICMP_EQ, chosen, graph.input(option.getCaseValue()));
      add(option.getCaseSuccessor(), matches);
      anyCase = graph.either(anyCase, matches);
    }
    add(choice->getDefaultDest(), graph.negate(anyCase));
  } else if (const auto &branch = cast<BranchInst>(terminator); branch.isConditional()) {
    Node *condition = valueIn(branch.getCondition(), block);
    for (const unsigned side : {0, 1})
      if (flow.isIgnored(from, branch.getSuccessor(side))) {
        block.checks.push_back(graph.holds({condition, side == 1}));
        sawCheck = true;
        condition = graph.boolean(side == 1);
      }
    add(branch.getSuccessor(0), condition);
    add(branch.getSuccessor(1), graph.negate(condition));
  } else {
    add(branch.getSuccessor(0), nullptr);
  }
  for (const auto &[to, condition] : conditions)
    flow.setCondition(from, to, condition);
}

Node *Lifter::liftStep(Instruction &instruction, Block &block, Node *mask) {
  Kind kind = Kind::Effect;
  SmallVector<Value *, 4> operands;
  if (auto *load = dyn_cast<LoadInst>(&instruction)) {
    kind = Kind::Load;
    operands = {load->getPointerOperand()};
  } else if (auto *store = dyn_cast<StoreInst>(&instruction)) {
    kind = Kind::Store;
    operands = {store->getPointerOperand(), store->getValueOperand()};
  } else {
    auto *call = dyn_cast<CallInst>(&instruction);
    append_range(operands, call ? call->args() : instruction.operands());
  }
  Node *step =
      graph.step(kind, block, instruction.getType(),
                 map_to_vector<3>(operands, [&](Value *value) { return valueIn(value, block); }), mask);
  step->operation = operationOf(instruction);
  step->origin = &instruction;
  step->afterCheck = sawCheck;
  step->tags = instruction.getAAMetadata();
  if (declaresScopes)
    step->tags.Scope = step->tags.NoAlias = nullptr;
  if (step->isLoadOrStore())
    step->alignment = getLoadStoreAlignment(&instruction);
  block.steps.push_back(step);
  return step;
}

Node *Lifter::liftBuiltin(Instruction &call, PortableBuiltin builtin, const Block &block) {
  const auto apply = [&](Intrinsic::ID intrinsic, Node *a, Node *b) {
    return graph.op({.opcode = Instruction::Call, .intrinsic = intrinsic}, a->type, {a, b}, &call);
  };
  Node *value = valueIn(call.getOperand(0), block);
  if (builtin.intrinsic != Intrinsic::not_intrinsic)
    return apply(builtin.intrinsic, value, valueIn(call.getOperand(1), block));
  return apply(Intrinsic::smin, apply(Intrinsic::smax, value, graph.integer(value->type, builtin.low)),
               graph.integer(value->type, builtin.high));
}

/// Every argument outside the function's domain sets errno alike, so one call with any of them stands for
/// all.
Node *Lifter::liftWithErrno(Instruction &call, Intrinsic::ID pure, Block &block, Node *mask) {
  Node *value = valueIn(call.getOperand(0), block);
  const auto constant = [&](double number) { return graph.input(ConstantFP::get(value->type, number)); };
  constexpr double beyondLong = 0x1p63;
  Node *outside = pure == Intrinsic::sqrt
                      ? graph.compare(CmpInst::FCMP_OLT, value, constant(0))
                      : graph.either(graph.compare(CmpInst::FCMP_UGE, value, constant(beyondLong)),
                                     graph.compare(CmpInst::FCMP_OLT, value, constant(-beyondLong)));
  liftStep(call, block, graph.both(mask, graph.freeze(outside)))->operands = {
      constant(pure == Intrinsic::sqrt ? -1 : beyondLong)};
  return graph.op({.opcode = Instruction::Call, .intrinsic = pure, .flags = flagsOf(call)}, call.getType(),
                  {value}, &call);
}

void Lifter::liftPlace(BasicBlock &place, Block &block, BodyFlow &flow) {
  for (Instruction &instruction : place) {
    Node *lifted = nullptr;
    if (isOnlyAHint(instruction))
      continue;
    if (instruction.isTerminator()) {
      liftBranch(instruction, block, flow);
    } else if (auto *phi = dyn_cast<PHINode>(&instruction)) {
      lifted = &place == block.origin->getHeader() ? nullptr : liftPhi(*phi, block, flow);
    } else if (const std::optional<PortableBuiltin> builtin = portableForm(instruction)) {
      lifted = liftBuiltin(instruction, *builtin, block);
    } else if (const Intrinsic::ID pure = withoutErrno(instruction, analyses)) {
      lifted = liftWithErrno(instruction, pure, block, flow.mask(&place));
    } else if (canRunAnywhere(instruction)) {
      lifted = liftPure(instruction, [&](Value *operand) { return valueIn(operand, block); });
    } else {
      lifted = liftStep(instruction, block, flow.mask(&place));
    }
    if (lifted)
      values[&instruction] = lifted;
  }
}

Lifter::ExitMasks Lifter::liftExits(const Loop &loop, Block &block, BodyFlow &flow) {
  SmallVector<Loop::Edge, 2> repeated;
  loop.getExitEdges(repeated);
  erase_if(repeated, [&](const Loop::Edge &edge) { return flow.isIgnored(edge.first, edge.second); });
  const SmallSetVector<Loop::Edge, 2> edges(repeated.begin(), repeated.end());
  ExitMasks exits;
  for (const Loop::Edge &edge : edges) {
    block.stays.push_back(graph.negate(flow.condition(edge.first, edge.second)));
    Node *taken = flow.mask(edge.first, edge.second);
    if (edges.size() == 1)
      taken = nullptr;
    else if (taken && block.contains(taken))
      taken = carryOut(taken, block);
    exits.emplace_back(edge, taken);
    block.leavesAtLatch = edge.first == loop.getLoopLatch();
  }
  Node *repeat = flow.mask(loop.getLoopLatch(), loop.getHeader());
  block.repeat = repeat ? repeat : graph.boolean(true);
  return exits;
}

std::optional<Lifter::ExitMasks> Lifter::liftLoop(const Loop &loop, Block &parent, Node *mask) {
  std::optional<BodyFlow> flow = BodyFlow::of(loop, trustChecks, analyses.loops, graph);
  if (!flow)
    return std::nullopt;
  Block &block = *graph.loop(parent, mask);
  block.origin = &loop;
  block.parallel = loop.isAnnotatedParallel();
  parent.steps.push_back(block.owner);
  for (PHINode &phi : loop.getHeader()->phis()) {
    Node *start = valueIn(phi.getIncomingValueForBlock(loop.getLoopPreheader()), parent);
    values[&phi] = block.carries[graph.carry(block, start, &phi)].value;
  }
  for (BasicBlock *place : flow->places()) {
    const Loop *inner = analyses.loops.getLoopFor(place);
    if (inner == &loop) {
      liftPlace(*place, block, *flow);
      continue;
    }
    const std::optional<ExitMasks> exits = liftLoop(*inner, block, flow->mask(place));
    if (!exits || exits->empty())
      return std::nullopt;
    for (const auto &[edge, taken] : *exits)
      flow->setCondition(edge.first, edge.second, taken);
  }
  for (const auto [number, phi] : enumerate(loop.getHeader()->phis())) {
    Node *next = valueIn(phi.getIncomingValueForBlock(loop.getLoopLatch()), block);
    block.carries[number].next = next;
  }
  return liftExits(loop, block, *flow);
}

SmallVector<Node *, 4> Lifter::entryConditions() {
  SmallVector<Node *, 4> known;
  BasicBlock *entry = source.getLoopPreheader();
  const DomTreeNode *above = analyses.dominators.getNode(entry)->getIDom();
  for (unsigned searched = 0; above && searched < dominatorsSearched; above = above->getIDom(), ++searched) {
    BasicBlock *block = above->getBlock();
    const auto *branch = dyn_cast<BranchInst>(block->getTerminator());
    // The values of an earlier loop are not available here once that loop is replaced.
    const Loop *around = analyses.loops.getLoopFor(block);
    if (!branch || !branch->isConditional() || (around && !around->contains(&source)))
      continue;
    for (const unsigned side : {0, 1})
      if (analyses.dominators.dominates(BasicBlockEdge(block, branch->getSuccessor(side)), entry)) {
        Node *condition = outside(branch->getCondition(), 0);
        known.push_back(side == 0 ? condition : graph.negate(condition));
      }
  }
  std::ranges::reverse(known);
  return known;
}

OrRefusal<LiftedNest> Lifter::run() {
  nest.graph = &graph;
  nest.source = &source;
  nest.top = graph.topBlock();
  nest.trips = graph.trips(*nest.top);
  const std::optional<ExitMasks> exits = liftLoop(source, *nest.top, nullptr);
  if (!exits)
    return refuse("it has a cycle with more than one entry");
  nest.root = nest.top->steps.front()->block;
  for (const auto [phi, carry] : zip(source.getHeader()->phis(), nest.root->carries)) {
    nest.entryState.push_back(graph.input(phi.getIncomingValueForBlock(source.getLoopPreheader())));
    nest.finalState.push_back(carry.result);
  }
  for (const auto &[edge, taken] : *exits) {
    Exit exit{edge.first, edge.second, taken};
    for (const PHINode &phi : edge.second->phis())
      exit.values.push_back(valueIn(phi.getIncomingValueForBlock(edge.first), *nest.top));
    nest.exits.push_back(exit);
  }
  nest.exits.back().taken = nullptr;
  return LiftedNest{nest, entryConditions()};
}

} // namespace

OrRefusal<LiftedNest> lift(const Loop &loop, bool trustChecks, const Analyses &analyses, Graph &graph) {
  return Lifter(loop, trustChecks, analyses, graph).run();
}

bool hasChecks(const Loop &loop) {
  SmallVector<Loop::Edge, 4> edges;
  loop.getExitEdges(edges);
  const auto isCheck = [&](const Loop::Edge &edge) { return failsCheck(edge.first, edge.second); };
  return !loop.isInnermost() && any_of(edges, isCheck) && !all_of(edges, isCheck);
}

} // namespace gyre
