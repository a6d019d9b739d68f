#include "transform/widen/Panels.h"

#include "depend/Access.h"
#include "nest/Ranges.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr int64_t largestPanel = 16384;

/// Whether all of `rows` is sure to run once it is entered, and every base in it is fixed.
bool isPlain(Block &rows, ArrayRef<Access> accesses) {
  bool plain = all_of(loopsIn(rows), [](const Block *loop) { return loop->count.has_value(); });
  forEachStep(rows, [&](const Node *step) { plain &= step->kind != Kind::Effect; });
  return plain && all_of(accesses, [](const Access &access) {
           return access.base->isInvariant() && !access.base->type->isVectorTy();
         });
}

/// Whether every iteration of `rows` runs `sweep`, alike.
bool isSweptAlike(const Block &sweep, const Block &rows) {
  for (const Block *block = &sweep; block != &rows; block = block->parent)
    if (block->owner->mask || (block != &sweep && block->isLoop()))
      return false;
  return !rows.variesIn(*sweep.count);
}

SmallVector<Access, 4> columnsOf(const Block &sweep, const Block &rows, ArrayRef<Access> accesses) {
  SmallVector<Access, 4> columns;
  copy_if(accesses, std::back_inserter(columns), [&](const Access &load) {
    const Flags &flags = load.step->operation.flags;
    return load.step->scope == &sweep && load.step->kind == Kind::Load && !load.step->mask &&
           isa<FixedVectorType>(load.step->type) && !flags.packed && !flags.readsAhead &&
           sweep.variesIn(load.offset) && !load.offset.anySymbol([&](const Node *symbol) {
             return symbol != sweep.counter && rows.contains(symbol);
           }) &&
           none_of(accesses, [&](const Access &other) { return other.writes && other.base == load.base; });
  });
  return columns;
}

// The first iteration of `rows` reads all of the panel, and nothing in `rows` writes it.
bool pack(Block &sweep, Block &rows, ArrayRef<Access> columns, Graph &graph) {
  int64_t pitch = 0;
  for (const Access &column : columns)
    pitch += graph.sizeOf(column.step->type);
  const WideInt height = rangeOf(*sweep.count).high;
  if (pitch == 0 || height > largestPanel / pitch)
    return false;
  Node *panel = graph.scratch(static_cast<int64_t>(height) * pitch, 0);
  Block &copy = *graph.loop(*rows.parent, rows.owner->mask);
  copy.count = sweep.count;
  copy.role = sweep.role;
  copy.origin = sweep.origin;
  copy.expectedRuns = sweep.expectedRuns;
  int64_t position = 0;
  for (const Access &column : columns) {
    Node &load = *column.step;
    const auto placeIn = [&](const Block &loop) {
      return graph.address(panel, Index::of(loop.counter) * pitch + position);
    };
    Node *from = graph.address(column.base, column.offset.substitute(sweep.counter, Index::of(copy.counter)));
    Node *value = graph.stepLike(load, copy, load.type, {from}, nullptr);
    load.operands[0] = placeIn(sweep);
    load.tags = AAMDNodes();
    load.alignment = commonAlignment(commonAlignment(scratchAlignment, pitch), position);
    Node *store =
        graph.step(Kind::Store, copy, Type::getVoidTy(graph.context), {placeIn(copy), value}, nullptr);
    store->alignment = load.alignment;
    store->origin = load.origin;
    copy.steps.insert(copy.steps.end(), {value, store});
    position += graph.sizeOf(load.type);
  }
  rows.parent->steps.insert(find(rows.parent->steps, rows.owner), copy.owner);
  return true;
}

} // namespace

// Panels of one size share their space, so only one is made.
bool packPanels(Block &wide, Graph &graph) {
  for (Block *rows : loopsIn(wide)) {
    const SmallVector<Access, 8> accesses = accessesIn(*rows, graph);
    if (rows == &wide || rows->isInnermost() || !isPlain(*rows, accesses))
      continue;
    for (Block *sweep : loopsIn(*rows))
      if (sweep->isInnermost() && isSweptAlike(*sweep, *rows) &&
          pack(*sweep, *rows, columnsOf(*sweep, *rows, accesses), graph))
        return true;
  }
  return false;
}

} // namespace gyre
