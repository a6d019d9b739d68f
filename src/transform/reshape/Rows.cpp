// Rows behind a table of pointers. No one test can show that they all lie apart from what the nest writes, so
// a loop before the nest tests each.
#include "transform/reshape/Rebuild.h"

#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace gyre {
namespace {

/// The loop whose counter picks the table entry that `base` is loaded from, if the source is sure to load the
/// entries for its whole range. `entered` gains the conditions for that.
const Block *loopOverTable(const Node &base, const Block &root, Node *&entered, Graph &graph) {
  if (base.kind != Kind::Load || base.pointer()->kind != Kind::Address ||
      !base.pointer()->pointer()->isInvariant())
    return nullptr;
  SmallVector<Node *, 4> moving = base.pointer()->index.symbols();
  erase_if(moving, [](const Node *symbol) { return symbol->isInvariant(); });
  if (moving.size() != 1 || moving.front()->kind != Kind::Counter)
    return nullptr;
  for (const Node *step = &base; step != root.owner; step = step->scope->owner) {
    if (!step->scope->count || (step->mask && !step->mask->isInvariant()))
      return nullptr;
    entered = graph.both(step->mask, entered);
  }
  const Block *loop = moving.front()->scope;
  return root.variesIn(*loop->count) ? nullptr : loop;
}

struct Table {
  const Block *loop = nullptr;
  Node *entered = nullptr;
  /// Stands for any one row in `apart`.
  Node *row = nullptr;
  Guard apart{};
};

class RowChecker {
public:
  explicit RowChecker(const Workbench &bench)
      : bench(bench), root(*bench.nest.root), graph(*bench.nest.graph) {}

  OrRefusal<Nest> run();

private:
  bool separateBases(const Access &fixed, Access other);
  void check(const Node &base, const Table &table, Block &top, Substitution &map);

  const Workbench &bench;
  const Block &root;
  Graph &graph;
  Guard guard;
  MapVector<Node *, Table> tables;
};

bool RowChecker::separateBases(const Access &fixed, Access other) {
  Table *table = other.base->isInvariant() ? nullptr : &tables[other.base];
  if (table && !table->loop) {
    table->loop = loopOverTable(*other.base, root, table->entered, graph);
    table->row = graph.placeholder(other.base->type, *bench.nest.top);
  }
  if (table && table->loop)
    other.base = table->row;
  std::optional<Separation> separation = separate(fixed, other, root, std::nullopt, bench.nest, bench.budget);
  if (!separation)
    return false;
  if (table) {
    guard.add(std::exchange(separation->assumed, {}));
    separation->columns.reset();
  }
  (table ? table->apart : guard).add(*separation);
  return true;
}

void RowChecker::check(const Node &base, const Table &table, Block &top, Substitution &map) {
  Block &each = openCopy(*table.loop, top, map(table.entered), map);
  each.role = Block::Role::Remainder;
  Substitution inside(graph, [&](Node *node) { return node->isPure() ? nullptr : map(node); });
  inside.setCounter(table.loop->counter, Index::of(each.counter));
  each.steps.push_back(graph.stepLike(base, each, base.type, {inside(base.pointer())}, nullptr));
  inside.set(table.row, each.steps.back());
  Carry &clear = each.carries[graph.carry(each, graph.boolean(true))];
  Node *apart = inside(table.apart.condition(graph));
  clear.next = apart ? graph.binary(Instruction::And, clear.value, apart) : clear.value;
  top.steps.push_back(each.owner);
  leaveUnless(clear.result, top, bench.nest);
}

// The ordinary guard comes first, since the tables' extents rest on it.
OrRefusal<Nest> RowChecker::run() {
  const SmallVector<Access, 8> accesses = accessesIn(root, graph);
  for (const Access &second : accesses)
    for (const Access &first : make_range(accesses.begin(), &second))
      if (first.base != second.base && (first.writes || second.writes) &&
          bench.aliasing.mayAlias(first.pointer(), second.pointer()) &&
          !(first.base->isInvariant() ? separateBases(first, second) : separateBases(second, first)))
        return blameOverlap(first, second);
  Guard whole = bench.guard;
  whole.add(guard);
  Nest nest = rebuildRoot(bench, guard, [&](Block &top, Substitution &map) {
    leaveUnless(map(whole.condition(graph)), top, bench.nest);
    for (const auto &[base, table] : tables)
      check(*base, table, top, map);
    copyStep(*root.owner, top, map);
  });
  nest.root->basesApart = true;
  return nest;
}

} // namespace

bool hasRowsBehindPointers(const Block &loop, Graph &graph) {
  return any_of(accessesIn(loop, graph), [&](const Access &access) {
    Node *entered = nullptr;
    return loop.contains(access.base) && loopOverTable(*access.base, loop, entered, graph);
  });
}

OrRefusal<Nest> checkRows(const Workbench &bench, const Block &root) {
  Graph &graph = *bench.nest.graph;
  if (&root != bench.nest.root || root.basesApart || !hasRowsBehindPointers(root, graph) ||
      any_of(loopsIn(*bench.nest.root), [](const Block *loop) { return !loop->count; }))
    return refuse("it reads no rows through a table of pointers");
  return RowChecker(bench).run();
}

} // namespace gyre
