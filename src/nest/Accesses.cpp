#include "nest/Accesses.h"

#include "nest/Aliasing.h"
#include "nest/Forms.h"
#include "nest/Rewrite.h"

#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr unsigned deepestChoice = 3;

/// The varying select that `pointer` is an offset from, or null.
Node *choiceBehind(Node *pointer) {
  while (pointer->kind == Kind::Address)
    pointer = pointer->pointer();
  return pointer->is(Instruction::Select) && !pointer->operands[0]->isInvariant() ? pointer : nullptr;
}

/// Appends the accesses that replace `access`, and gives the value loaded.
Node *split(const Node &access, Node *pointer, Node *mask, unsigned depth, Graph &graph,
            std::vector<Node *> &steps) {
  Node *choice = depth < deepestChoice ? choiceBehind(pointer) : nullptr;
  if (!choice) {
    steps.push_back(graph.stepLike(access, *access.scope, access.type, access.operands, mask));
    steps.back()->operands[0] = pointer;
    return steps.back();
  }
  Node *condition = choice->operands[0];
  const auto arm = [&](Node *chosen, Node *when) {
    Substitution map(graph);
    map.set(choice, chosen);
    return split(access, map(pointer), graph.both(mask, when), depth + 1, graph, steps);
  };
  Node *first = arm(choice->operands[1], condition);
  Node *second = arm(choice->operands[2], graph.negate(condition));
  return access.kind == Kind::Load ? graph.select(condition, first, second) : nullptr;
}

bool excludeEachOther(Node *a, Node *b) {
  const SmallVector<Literal, 2> others = conjuncts(b);
  return any_of(conjuncts(a), [&](Literal one) {
    return any_of(
        others, [&](Literal other) { return one.condition == other.condition && one.truth != other.truth; });
  });
}

bool isSameCell(const Node &a, const Node &b) {
  return b.isLoadOrStore() && a.pointer() == b.pointer() && a.accessType() == b.accessType();
}

/// Sinks a masked store into the next store to its address, if nothing between them could notice.
bool sinkIntoLaterStore(const Node &store, ArrayRef<Node *> later, const Nest &nest, Aliasing &aliasing) {
  Graph &graph = *nest.graph;
  for (Node *step : later) {
    if (step->kind == Kind::Store && isSameCell(store, *step)) {
      step->operands[1] = graph.select(step->mask, step->stored(), store.stored());
      step->mask = graph.either(store.mask, step->mask);
      step->standFor(store);
      return true;
    }
    if (step->kind == Kind::Nested || step->isBulkMemory() ||
        (step->isLoadOrStore() && !excludeEachOther(store.mask, step->mask) &&
         aliasing.mayAlias({&store}, {step})))
      return false;
  }
  return false;
}

bool cannotFault(Node &load, const Block &loop, Graph &graph, const Analyses &analyses) {
  auto &origin = cast<LoadInst>(*load.origin);
  if (mustSuppressSpeculation(origin))
    return false;
  Node *accessed = graph.boolean(false);
  for (const Node *step : loop.steps)
    if (isSameCell(load, *step)) {
      accessed = graph.either(accessed, step->mask);
      load.alignment = std::min(load.alignment, step->alignment);
    }
  return !accessed ||
         isDereferenceableAndAlignedInLoop(&origin, analyses.loops.getLoopFor(origin.getParent()),
                                           analyses.evolution, analyses.dominators, &analyses.assumptions);
}

/// What `load` reads, if `before` holds a load of its cell and then only masked stores to that cell. A vector
/// load would have to wait for those to reach the cache.
Node *valueAfterMaskedStores(const Node &load, ArrayRef<Node *> before, Graph &graph, Aliasing &aliasing) {
  SmallVector<const Node *, 2> stores;
  for (Node *step : reverse(before)) {
    if (step->kind == Kind::Load && !step->mask && !stores.empty() && isSameCell(load, *step)) {
      Node *value = step;
      for (const Node *store : reverse(stores))
        value = graph.select(store->mask, store->stored(), value);
      return value;
    }
    if (step->kind == Kind::Store && step->mask && isSameCell(load, *step))
      stores.push_back(step);
    else if (step->kind == Kind::Nested || step->isBulkMemory() ||
             (step->kind == Kind::Store && aliasing.mayAlias({&load}, {step})))
      break;
  }
  return nullptr;
}

bool onlyReads(const Block &loop) {
  return none_of(loop.steps, [](const Node *step) {
    return step->kind == Kind::Store || step->kind == Kind::Nested || step->isBulkMemory();
  });
}

/// `value` with `carry` at another value.
Node *withCarryAt(Node *value, const Carry &carry, Node *other, Graph &graph) {
  Substitution map(graph);
  map.set(carry.value, other);
  return map(value);
}

/// The bytes by which `load` moves in each iteration, if `start` is what it would have loaded just before the
/// first.
std::optional<int64_t> strideAfter(const Node &start, const Node &load, const Loop &loop,
                                   const Analyses &analyses) {
  Value *before = start.existing;
  if (const auto *frozen = dyn_cast_or_null<FreezeInst>(before))
    before = frozen->getOperand(0);
  auto *first = dyn_cast_or_null<LoadInst>(before);
  const auto *walk =
      dyn_cast<SCEVAddRecExpr>(analyses.evolution.getSCEV(getLoadStorePointerOperand(load.origin)));
  if (!first || !first->isSimple() || first->getType() != load.type || first->getAlign() < load.alignment ||
      !walk || walk->getLoop() != &loop || !walk->isAffine() || !isa<SCEVConstant>(walk->getOperand(1)) ||
      analyses.evolution.getMinusSCEV(walk->getStart(), walk->getOperand(1)) !=
          analyses.evolution.getSCEV(first->getPointerOperand()))
    return std::nullopt;
  // Nothing may write between that load and the loop.
  constexpr unsigned blocksSearched = 4;
  BasicBlock *block = loop.getLoopPreheader();
  for (unsigned searched = 0; block && searched < blocksSearched;
       block = block->getUniquePredecessor(), ++searched)
    for (const Instruction &instruction : reverse(*block)) {
      if (&instruction == first)
        return cast<SCEVConstant>(walk->getOperand(1))->getAPInt().trySExtValue();
      if (instruction.mayWriteToMemory())
        return std::nullopt;
    }
  return std::nullopt;
}

} // namespace

void reloadCarriedLoads(Nest &nest, const Analyses &analyses) {
  Graph &graph = *nest.graph;
  Block &loop = *nest.root;
  if (!onlyReads(loop))
    return;
  Substitution map(graph);
  for (const Carry &carry : loop.carries) {
    const bool frozen = carry.next->is(Instruction::Freeze);
    const Node *load = frozen ? carry.next->operands[0] : carry.next;
    if (load->kind != Kind::Load || load->scope != &loop || dependsOnStep(load->pointer()) ||
        (load->mask && !all_of(conjuncts(load->mask),
                               [&](Literal needed) { return is_contained(conjuncts(loop.repeat), needed); })))
      continue;
    if (const std::optional<int64_t> stride = strideAfter(*carry.start, *load, *loop.origin, analyses)) {
      Node *again =
          graph.stepLike(*load, loop, load->type, {graph.address(load->pointer(), -*stride)}, nullptr);
      again->tags = AAMDNodes();
      loop.steps.insert(loop.steps.begin(), again);
      map.set(carry.value, frozen ? graph.freeze(again) : again);
    }
  }
  rewriteInPlace(nest, map);
}

void carryChosenElements(Nest &nest, Budget &budget) {
  Graph &graph = *nest.graph;
  Block &loop = *nest.root;
  if (!onlyReads(loop) || !loop.count)
    return;
  Forms forms(nest, Forms::Outlook::Certain, budget);
  const auto isPlain = [](const Node *step) { return step->kind == Kind::Load && !step->mask; };
  for (const Carry &carry : SmallVector<Carry, 2>(loop.carries)) {
    if (!carry.next->is(Instruction::Select) || !is_contained(drop_begin(carry.next->operands), carry.value))
      continue;
    const bool takenIfTrue = carry.next->operands[2] == carry.value;
    for (Node *load : make_filter_range(loop.steps, isPlain)) {
      Node *atStart = withCarryAt(load->pointer(), carry, carry.start, graph);
      if (atStart == load->pointer() || !atStart->isInvariant())
        continue;
      const std::optional<Form> chosen =
          forms.read(withCarryAt(load->pointer(), carry, carry.next->operands[takenIfTrue ? 1 : 2], graph),
                     Reading::Modular, loop);
      const auto element = find_if(loop.steps, [&](Node *other) {
        const std::optional<Form> own = isPlain(other) && other != load && other->type == load->type
                                            ? forms.read(other->pointer(), Reading::Modular, loop)
                                            : std::nullopt;
        return own && own->base == chosen->base && own->index == chosen->index;
      });
      if (element == loop.steps.end())
        continue;
      Node *first = graph.stepLike(*load, *nest.top, load->type, {atStart}, nullptr);
      nest.top->steps.insert(find(nest.top->steps, loop.owner), first);
      Carry &held = loop.carries[graph.carry(loop, first, load->origin)];
      held.next = graph.select(graph.holds({carry.next->operands[0], takenIfTrue}), *element, held.value);
      Substitution map(graph);
      map.set(load, held.value);
      rewriteInPlace(nest, map);
      return;
    }
  }
}

void splitChosenPointers(Nest &nest) {
  Graph &graph = *nest.graph;
  DenseMap<const Node *, Node *> loaded;
  for (Block *loop : loopsIn(*nest.root)) {
    std::vector<Node *> steps;
    for (Node *step : loop->steps)
      if (step->isLoadOrStore() && choiceBehind(step->pointer()))
        loaded[step] = split(*step, step->pointer(), step->mask, 0, graph, steps);
      else
        steps.push_back(step);
    loop->steps = steps;
  }
  if (loaded.empty())
    return;
  Substitution map(graph, [&](Node *node) { return map(loaded.lookup(node)); });
  rewriteInPlace(nest, map);
}

void simplifyMaskedAccesses(Nest &nest, const Analyses &analyses) {
  Aliasing aliasing(analyses.aliases);
  DenseMap<const Node *, Node *> forwarded;
  for (Block *loop : loopsIn(*nest.root)) {
    std::vector<Node *> kept;
    for (const auto [position, step] : enumerate(loop->steps))
      if (step->kind != Kind::Store || !step->mask ||
          !sinkIntoLaterStore(*step, ArrayRef(loop->steps).drop_front(position + 1), nest, aliasing))
        kept.push_back(step);
    loop->steps = kept;
    for (Node *step : loop->steps)
      if (step->kind == Kind::Load && step->mask && cannotFault(*step, *loop, *nest.graph, analyses))
        step->mask = nullptr;
    if (none_of(kept, [](const Node *step) { return step->kind == Kind::Store && step->mask; }))
      continue;
    for (const auto [position, step] : enumerate(kept))
      if (Node *value =
              step->kind == Kind::Load
                  ? valueAfterMaskedStores(*step, ArrayRef(kept).take_front(position), *nest.graph, aliasing)
                  : nullptr)
        forwarded[step] = value;
  }
  Substitution map(*nest.graph, [&](Node *node) { return map(forwarded.lookup(node)); });
  if (!forwarded.empty())
    rewriteInPlace(nest, map);
}

} // namespace gyre
