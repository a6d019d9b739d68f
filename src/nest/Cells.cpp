#include "nest/Cells.h"

#include "nest/Aliasing.h"
#include "nest/Rewrite.h"
#include "nest/Tidy.h"

#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;

namespace gyre {
namespace {

/// Each round can promote the cells behind the pointers that the last one found.
constexpr unsigned mostRounds = 4;
constexpr size_t mostCells = 64;

class Promoter {
public:
  Promoter(Nest &nest, const Analyses &analyses)
      : nest(nest), graph(*nest.graph), root(*nest.root), analyses(analyses), aliasing(analyses.aliases) {
    forEachStep(root, [this](Node *step) { order.push_back(step); });
  }

  bool promoteReachableCells();

private:
  using Accesses = SmallVector<Node *, 2>;

  Node *valueBeforeLoop(const Node &load);
  [[nodiscard]] bool isAlwaysReadable(const Node &load) const;
  bool isCertain(Node *value, const Node &load);
  [[nodiscard]] Node *fullMask(const Node &access) const;
  Node *runsAtFirst(const Node &load);
  Node *initialValue(const Accesses &loads);
  bool promote(const Accesses &accesses, Substitution &map);

  [[nodiscard]] ArrayRef<Node *> stepsBefore(const Node &step) const {
    return ArrayRef(order).take_front(find(order, &step) - order.begin());
  }

  Nest &nest;
  Graph &graph;
  Block &root;
  const Analyses &analyses;
  Aliasing aliasing;
  /// The root's steps in program order, as they were before any was promoted.
  SmallVector<Node *, 32> order;
  /// For each value that was read early, a load that it replaces.
  DenseMap<const Node *, const Node *> cellOfValue;
};

/// A load or store of the same cell shortly before the loop, such as that of its zero-trip test.
Node *Promoter::valueBeforeLoop(const Node &load) {
  constexpr unsigned blocksSearched = 6;
  constexpr unsigned instructionsSearched = 48;
  MemoryLocation location = MemoryLocation::get(load.origin);
  location.AATags = load.tags;
  if (!nest.source->isLoopInvariant(location.Ptr))
    return nullptr;
  BatchAAResults aliases(analyses.aliases);
  BasicBlock *block = nest.source->getLoopPreheader();
  for (unsigned searched = 0; block && searched < blocksSearched;
       block = block->getSinglePredecessor(), ++searched) {
    if (analyses.loops.getLoopFor(block) != nest.source->getParentLoop())
      break;
    BasicBlock::iterator from = block->end();
    Value *found = findAvailablePtrLoadStore(location, load.type, false, block, from, instructionsSearched,
                                             &aliases, nullptr, nullptr);
    if (found) {
      const auto *earlier = dyn_cast<LoadInst>(found);
      const bool addsPoison =
          earlier && earlier->hasPoisonGeneratingMetadata() && !earlier->hasMetadata(LLVMContext::MD_noundef);
      return found->getType() == load.type && !addsPoison ? graph.input(found) : nullptr;
    }
    if (from != block->begin())
      break;
  }
  return nullptr;
}

bool Promoter::isAlwaysReadable(const Node &load) const {
  const auto &origin = cast<LoadInst>(*load.origin);
  return nest.source->isLoopInvariant(origin.getPointerOperand()) && !mustSuppressSpeculation(origin) &&
         isDereferenceableAndAlignedPointer(origin.getPointerOperand(), load.type, load.alignment,
                                            graph.layout, nest.source->getLoopPreheader()->getTerminator(),
                                            &analyses.assumptions, &analyses.dominators);
}

/// Whether `load` is sure to see, in its first iteration, the same `value` as there is before the loop. It is
/// not if that comes from a cell which an earlier store might change: the guard has not yet ruled that out.
bool Promoter::isCertain(Node *value, const Node &load) {
  bool certain = true;
  SmallPtrSet<Node *, 8> seen;
  visitValues(value, seen, [&](Node *node) {
    const Node *cell = cellOfValue.lookup(node);
    const auto mayWrite = [&](const Node *step) {
      return (step->kind == Kind::Store || step->isBulkMemory()) && aliasing.mayAlias({step}, {cell});
    };
    certain &= !cell || none_of(stepsBefore(load), mayWrite);
    return certain;
  });
  return certain;
}

Node *Promoter::fullMask(const Node &access) const {
  Node *mask = nullptr;
  for (const Node *step = &access; step != root.owner; step = step->scope->owner)
    mask = graph.both(step->mask, mask);
  return mask;
}

/// A condition, known before the loop, under which the source runs `load` in its very first iteration.
Node *Promoter::runsAtFirst(const Node &load) {
  Substitution first(graph, [&](Node *node) {
    return node->kind == Kind::Carried ? first(node->scope->carryOf(node).start) : nullptr;
  });
  Node *mask = simplifyMask(first(fullMask(load)));
  const bool mayNotGetThere = any_of(stepsBefore(load), [&](const Node *step) {
    return step->kind == Kind::Nested && !step->block->contains(&load) &&
           !isMustProgress(step->block->origin);
  });
  if (load.afterCheck || mayNotGetThere || !isCertain(load.pointer(), load) ||
      (mask && (!mask->isInvariant() || !isCertain(mask, load))))
    return graph.boolean(false);
  return mask;
}

/// What the cell holds before the loop, if that can be read without loading what the source would not.
Node *Promoter::initialValue(const Accesses &loads) {
  const Node &first = *loads.front();
  if (Node *earlier = valueBeforeLoop(first))
    return earlier;
  Node *readable = isAlwaysReadable(first) ? nullptr : graph.boolean(false);
  bool coversAll = true;
  for (const Node *load : loads) {
    Node *runs = runsAtFirst(*load);
    readable = graph.either(readable, runs);
    coversAll &= runs == fullMask(*load);
  }
  if (isFalse(readable))
    return nullptr;
  // A load that is skipped at first may run later, and would then find no value.
  if (readable && !coversAll)
    nest.assume({Assumption::holds(readable)});
  Node *early = graph.stepLike(first, *nest.top, first.type, first.operands, readable);
  for (const Node *load : loads)
    early->standFor(*load);
  nest.top->steps.insert(find(nest.top->steps, root.owner), early);
  return early;
}

bool Promoter::promote(const Accesses &accesses, Substitution &map) {
  const auto isStore = [](const Node *access) { return access->kind == Kind::Store; };
  const bool written = any_of(accesses, isStore);
  const Node *first = accesses.front();
  if (any_of(accesses, [&](const Node *access) {
        return access->accessType() != first->accessType() || (written && access->scope != &root);
      }))
    return false;
  Accesses loads;
  copy_if(accesses, std::back_inserter(loads), std::not_fn(isStore));
  // Nothing reads the first value if the cell is never loaded, or is stored first thing.
  const bool isRead = !loads.empty() && (!isStore(first) || first->mask);
  Node *initial = isRead ? initialValue(loads) : graph.poison(first->accessType());
  if (!initial)
    return false;
  if (isRead)
    cellOfValue[initial] = loads.front();
  Cell &cell = nest.cells.emplace_back();
  for (Node *access : accesses)
    cell.push_back(graph.stepLike(*access, *nest.top, access->type, access->operands, nullptr));
  if (Node *store = replaceCell(root, accesses, initial, map))
    nest.top->steps.push_back(store);
  return true;
}

bool Promoter::promoteReachableCells() {

  MapVector<Node *, Accesses> cells;
  forEachStep(root, [&](Node *step) {
    if (step->isLoadOrStore() && step->pointer()->isInvariant())
      cells[step->pointer()].push_back(step);
  });
  bool promoted = false;
  for (const auto &[pointer, accesses] : cells) {
    Substitution map(graph);
    if (nest.cells.size() < mostCells && promote(accesses, map)) {
      rewriteInPlace(nest, map);
      promoted = true;
    }
  }
  return promoted;
}

} // namespace

Node *replaceCell(Block &loop, ArrayRef<Node *> accesses, Node *initial, Substitution &map) {
  Graph &graph = map.graph;
  for (const Node *access : accesses)
    erase(access->scope->steps, access);
  const auto *firstStore = find_if(accesses, [](const Node *access) { return access->kind == Kind::Store; });
  if (firstStore == accesses.end()) {
    for (const Node *load : accesses)
      map.set(load, initial);
    return nullptr;
  }
  const size_t cell = graph.carry(loop, initial, accesses.front()->origin);
  const size_t flag = graph.carry(loop, graph.boolean(false));
  Node *store = graph.stepLike(**firstStore, *loop.parent, (*firstStore)->type,
                               {(*firstStore)->pointer(), loop.carries[cell].result}, nullptr);
  Node *current = loop.carries[cell].value;
  Node *written = loop.carries[flag].value;
  for (Node *access : accesses) {
    if (access->kind == Kind::Load) {
      map.set(access, map(current));
      continue;
    }
    current = graph.select(access->mask, access->stored(), current);
    written = graph.select(access->mask, graph.boolean(true), written);
    store->standFor(*access);
  }
  loop.carries[cell].next = current;
  loop.carries[flag].next = written;
  store->mask = simplifyMask(written) ? loop.carries[flag].result : loop.owner->mask;
  return store;
}

void promoteCells(Nest &nest, const Analyses &analyses) {
  Promoter promoter(nest, analyses);
  for (unsigned round = 0; round < mostRounds && promoter.promoteReachableCells(); ++round)
    while (foldCarries(nest))
      ;
}

} // namespace gyre
