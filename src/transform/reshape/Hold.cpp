#include "transform/reshape/Rebuild.h"

#include "nest/Cells.h"
#include "nest/Tidy.h"
#include "recurrence/Combiner.h"

using namespace llvm;

namespace gyre {
namespace {

/// Positions in the loop's steps.
using Positions = SmallVector<size_t, 2>;

/// What the guard must test so that nothing else in the loop collides with the cell.
std::optional<Guard> isolate(const Workbench &bench, const Block &loop, const Positions &cell) {
  const Graph &graph = *bench.nest.graph;
  Reordering reordering(bench, loop);
  for (const size_t position : cell) {
    Node &step = *loop.steps[position];
    if (step.accessType() != loop.steps[cell.front()]->accessType())
      return std::nullopt;
    const Access own = Access::of(step, graph);
    for (const Access &other : accessesIn(loop, graph))
      if ((!other.step->isLoadOrStore() || other.step->pointer() != step.pointer()) &&
          reordering.require(own, other, std::nullopt,
                             [](const Access &, const Access &, const Dependence &) { return false; }))
        return std::nullopt;
  }
  return reordering.guard;
}

/// The combiner, if the cell's only accesses are `if (c) *p = *p ⊕ e` on integers, and nothing else reads the
/// loaded or stored value.
const Combiner *conditionalUpdate(const Block &loop, const Positions &cell) {
  Node *load = loop.steps[cell.front()];
  const Node &store = *loop.steps[cell.back()];
  if (cell.size() != 2 || load->kind != Kind::Load || store.kind != Kind::Store || load->mask != store.mask ||
      !load->type->isIntegerTy() || store.stored()->kind != Kind::Op ||
      count(store.stored()->operands, load) != 1)
    return nullptr;
  SmallPtrSet<Node *, 16> read;
  const auto note = [&](Node *input) {
    visitValues(input, read, [&](const Node *node) { return loop.contains(node); });
  };
  for (const Node *step : loop.steps)
    if (step != &store)
      forEachInput(*step, note);
  for (const Carry &carry : loop.carries)
    note(carry.next);
  for (Node *operand : store.stored()->operands)
    if (operand != load)
      note(operand);
  return read.contains(load)
             ? nullptr
             : Combiner::find(store.stored()->operation.opcode, store.stored()->operation.intrinsic);
}

/// Gathers the terms in the loop, and updates the cell once after it, if the source did at all.
void deferUpdate(Block &loop, Node &load, Node &store, const Combiner &combiner, Graph &graph) {
  Node *identity = combiner.identity(graph, load.type);
  const ArrayRef<Node *> operands = store.stored()->operands;
  Node *term = graph.select(store.mask, operands[operands[0] == &load ? 1 : 0], identity);
  const Carry total = loop.carries[graph.carry(loop, identity)];
  loop.carries.back().next = combiner.apply(graph, total.value, term, {});
  // Setting a bit is its own record of having happened.
  Node *updated = graph.compare(CmpInst::ICMP_NE, total.result, identity);
  const Node *own = operands[operands[0] == &load ? 1 : 0];
  if (combiner.opcode != Instruction::Or || !own->is(Instruction::Shl) || simplifyMask(own->operands[0])) {
    const Carry any = loop.carries[graph.carry(loop, graph.boolean(false))];
    loop.carries.back().next = graph.binary(Instruction::Or, any.value, store.mask);
    updated = any.result;
  }
  Block &around = *loop.parent;
  Node *before = graph.stepLike(load, around, load.type, load.operands, updated);
  Node *after = graph.stepLike(store, around, store.type,
                               {store.pointer(), combiner.apply(graph, before, total.result, {})}, updated);
  around.steps.insert(std::next(find(around.steps, loop.owner)), {before, after});
  erase(loop.steps, &load);
  erase(loop.steps, &store);
}

/// Whether the loop's one carried value is always in memory too: loaded just before it, and then written by
/// its only store.
bool mirrorsItsCell(const Block &loop) {
  const auto isLoad = [](const Node *step) { return step->kind == Kind::Load; };
  if (loop.carries.size() != 1 || loop.steps.empty() || !all_of(drop_end(loop.steps), isLoad))
    return false;
  const Node &load = *loop.carries.front().start;
  const Node &store = *loop.steps.back();
  const std::vector<Node *> &around = loop.parent->steps;
  return isLoad(&load) && load.scope == loop.parent && (!load.mask || load.mask == loop.owner->mask) &&
         std::all_of(find(around, &load), find(around, loop.owner), isLoad) && store.kind == Kind::Store &&
         !store.mask && store.pointer() == load.pointer() && store.stored() == loop.carries.front().next;
}

} // namespace

OrRefusal<Nest> release(const Workbench &bench, const Block &loop) {
  if (&loop == bench.nest.root || !mirrorsItsCell(loop))
    return refuse("it carries no value that it also keeps in memory");
  auto [nest, copy] = rebuildWithCopy(bench, loop, {});
  Graph &graph = *nest.graph;
  const Carry carry = copy->carries.front();
  Node *again = graph.stepLike(*carry.start, *copy, carry.start->type, carry.start->operands, nullptr);
  again->standFor(*copy->steps.back());
  copy->steps.insert(copy->steps.begin(), again);
  Substitution map(graph);
  map.set(carry.value, again);
  rewriteInPlace(nest, map);
  prune(nest);
  return nest;
}

// A cell qualifies if its first access runs in every iteration: a load may then run just before the loop. One
// that is only updated under a condition can wait until after it.
OrRefusal<Nest> hold(const Workbench &bench, const Block &loop) {
  if (any_of(loop.steps, [](const Node *step) { return step->kind == Kind::Nested; }))
    return refuse("it is not an innermost loop");
  MapVector<const Node *, Positions> cells;
  for (const auto [position, step] : enumerate(loop.steps))
    if (step->isLoadOrStore() && !loop.contains(step->pointer()))
      cells[step->pointer()].push_back(position);
  Guard guard;
  cells.remove_if([&](const auto &cell) {
    const std::optional<Guard> own =
        loop.steps[cell.second.front()]->mask && !conditionalUpdate(loop, cell.second)
            ? std::nullopt
            : isolate(bench, loop, cell.second);
    if (own)
      guard.add(*own);
    return !own;
  });
  if (cells.empty())
    return refuse("it has no fixed cell that nothing else touches");

  auto [nest, copy] = rebuildWithCopy(bench, loop, guard);
  Graph &graph = *nest.graph;
  const std::vector<Node *> steps = copy->steps;
  std::vector<Node *> &around = copy->parent->steps;
  for (const auto &[pointer, positions] : cells) {
    const SmallVector<Node *> accesses =
        map_to_vector(positions, [&](size_t position) { return steps[position]; });
    Node &first = *accesses.front();
    if (loop.steps[positions.front()]->mask) {
      deferUpdate(*copy, first, *accesses.back(), *conditionalUpdate(loop, positions), graph);
      continue;
    }
    Node *initial = graph.poison(first.accessType());
    if (first.kind == Kind::Load) {
      initial = graph.stepLike(first, *copy->parent, first.type, first.operands, copy->owner->mask);
      around.insert(find(around, copy->owner), initial);
    }
    Substitution map(graph);
    if (Node *store = replaceCell(*copy, accesses, initial, map))
      around.insert(std::next(find(around, copy->owner)), store);
    rewriteInPlace(nest, map);
  }
  while (foldCarries(nest))
    ;
  prune(nest);
  return nest;
}

} // namespace gyre
