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
      : nest(nest), graph(*nest.graph), root(*nest.root), analyses(analyses), aliasing(analyses.aliases) {}

  bool promoteReachableCells();

private:
  using Accesses = SmallVector<Node *, 2>;

  Node *valueBeforeLoop(const Node &load);
  [[nodiscard]] bool isAlwaysReadable(const Node &load) const;
  [[nodiscard]] bool isCertain(Node *value) const;
  std::optional<Node *> maskInFirstIteration(const Node &load);
  Node *initialValue(const Node &load);
  bool promote(const Accesses &accesses, Substitution &map);
  void carryThroughRoot(const Accesses &accesses, Node *initial, Substitution &map);
  [[nodiscard]] ArrayRef<Node *> stepsBefore(const Node &step) const {
    return ArrayRef(order).take_front(find(order, &step) - order.begin());
  }

  Nest &nest;
  Graph &graph;
  Block &root;
  const Analyses &analyses;
  Aliasing aliasing;
  SmallVector<Node *, 32> order;
  /// Early values that the source would not have seen, had a store before its load hit the cell. Until the
  /// guard has run, nothing may be loaded through them.
  SmallPtrSet<Node *, 8> doubtful;
  SmallVector<Node *, 8> promotedStores;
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

bool Promoter::isCertain(Node *value) const {
  bool certain = true;
  SmallPtrSet<Node *, 8> seen;
  if (value)
    visitValues(value, seen, [&](Node *node) { return certain &= !doubtful.contains(node); });
  return certain;
}

/// When the source runs `load` in its very first iteration, if that is known before the loop.
std::optional<Node *> Promoter::maskInFirstIteration(const Node &load) {
  for (const Node *step : stepsBefore(load))
    if (step->kind == Kind::Nested && !step->block->contains(&load) && !isMustProgress(step->block->origin))
      return std::nullopt;
  Node *mask = nullptr;
  for (const Node *step = &load; step != root.owner; step = step->scope->owner)
    mask = graph.both(step->mask, mask);
  Substitution first(graph, [&](Node *node) {
    return node->kind == Kind::Carried ? first(node->scope->carryOf(node).start) : nullptr;
  });
  Node *atFirst = simplifyMask(first(mask));
  if (atFirst && (!atFirst->isInvariant() || isFalse(atFirst) || !isCertain(atFirst)))
    return std::nullopt;
  // A load that is skipped at first may run later, and would then find no value.
  if (atFirst && atFirst != mask)
    nest.assume({Assumption::holds(atFirst)});
  return atFirst;
}

/// What the cell holds before the loop, if that can be read without loading what the source would not.
Node *Promoter::initialValue(const Node &load) {
  if (Node *earlier = valueBeforeLoop(load))
    return earlier;
  std::optional<Node *> mask;
  if (isAlwaysReadable(load))
    mask = nullptr;
  else if (isCertain(load.pointer()))
    mask = maskInFirstIteration(load);
  if (!mask)
    return nullptr;
  Node *early = graph.stepLike(load, *nest.top, load.type, load.operands, *mask);
  nest.top->steps.insert(find(nest.top->steps, root.owner), early);
  return early;
}

void Promoter::carryThroughRoot(const Accesses &accesses, Node *initial, Substitution &map) {
  const size_t cell = graph.carry(root, initial, accesses.front()->origin);
  const size_t flag = graph.carry(root, graph.boolean(false));
  Node *current = root.carries[cell].value;
  Node *written = root.carries[flag].value;
  const Node *lastStore = nullptr;
  for (Node *access : accesses) {
    if (access->kind == Kind::Load) {
      map.set(access, map(current));
      continue;
    }
    current = graph.select(access->mask, access->stored(), current);
    written = graph.select(access->mask, graph.boolean(true), written);
    lastStore = access;
    promotedStores.push_back(access);
  }
  root.carries[cell].next = current;
  root.carries[flag].next = written;
  Node *store = graph.stepLike(*lastStore, *nest.top, lastStore->type,
                               {lastStore->pointer(), root.carries[cell].result},
                               simplifyMask(written) ? root.carries[flag].result : nullptr);
  for (const Node *access : accesses)
    if (access->kind == Kind::Store)
      store->standFor(*access);
  nest.top->steps.push_back(store);
}

bool Promoter::promote(const Accesses &accesses, Substitution &map) {
  const auto isStore = [](const Node *access) { return access->kind == Kind::Store; };
  const bool written = any_of(accesses, isStore);
  const Node *first = accesses.front();
  if (any_of(accesses, [&](const Node *access) {
        return access->accessType() != first->accessType() || (written && access->scope != &root);
      }))
    return false;
  // Nothing reads the first value if the cell is never loaded, or is stored first thing.
  const auto *load = find_if_not(accesses, isStore);
  const bool isRead = load != accesses.end() && !(isStore(first) && !first->mask);
  Node *initial = isRead ? initialValue(**load) : graph.poison(first->accessType());
  if (!initial)
    return false;

  const auto mayWriteCell = [&](const Node *step) {
    return (isStore(step) || step->isBulkMemory()) && aliasing.mayAlias({step}, {*load});
  };
  if (isRead && (any_of(stepsBefore(**load), mayWriteCell) || any_of(promotedStores, mayWriteCell)))
    doubtful.insert(initial);
  Cell &cell = nest.cells.emplace_back();
  for (Node *access : accesses) {
    cell.push_back(graph.stepLike(*access, *nest.top, access->type, access->operands, nullptr));
    erase(access->scope->steps, access);
    if (!written)
      map.set(access, initial);
    if (initial->kind == Kind::Load)
      initial->standFor(*access);
  }
  if (written)
    carryThroughRoot(accesses, initial, map);
  return true;
}

bool Promoter::promoteReachableCells() {
  order.clear();
  MapVector<Node *, Accesses> cells;
  forEachStep(root, [&](Node *step) {
    order.push_back(step);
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

void promoteCells(Nest &nest, const Analyses &analyses) {
  Promoter promoter(nest, analyses);
  for (unsigned round = 0; round < mostRounds && promoter.promoteReachableCells(); ++round)
    while (foldCarries(nest))
      ;
}

} // namespace gyre
