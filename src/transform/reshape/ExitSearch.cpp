// A loop whose exits depend on data becomes a search, which has no effects, for the first iteration that
// leaves; then a counted loop over the iterations before that one; then the source loop, to take the exit.
//
// After one vector at the start, the search alternates. A scalar iteration that stays shows that the source
// reads each stream's element. Vectors then run to the nearest end of a page that holds one of those
// elements.
#include "transform/reshape/Rebuild.h"

#include "nest/Ranges.h"
#include "nest/Tidy.h"
#include "transform/reshape/ExitTest.h"
#include "transform/widen/Widener.h"

using namespace llvm;

namespace gyre {
namespace {

/// Where one load decides whether another is made, a search that ends this early never starts on vectors.
constexpr int64_t scalarPrelude = 3;
/// A search with a lower limit is left to the source loop.
constexpr int64_t shortestSearch = 16;
/// The source loop still has to find which copy of a test leaves, after the vectors and at the same cost.
constexpr int64_t longestRepeatedMatch = 256;

/// How a search stands before its loops.
struct Start {
  Node *found;
  /// Where it goes on, if it does.
  Node *from;
  Node *goesOn;
};

class SearchBuilder {
public:
  SearchBuilder(const Workbench &bench, const ExitTest &test, WideStep step)
      : bench(bench), nest(bench.nest), loop(*nest.root), graph(*nest.graph), test(test), step(step) {}

  OrRefusal<Nest> run();

private:
  Node *minimum(Node *a, Node *b) { return graph.intrinsic(Intrinsic::umin, a->type, {a, b}); }
  Node *below(Node *a, Node *b) { return graph.compare(CmpInst::ICMP_ULT, a, b); }
  Node *plus(Node *a, const Index &b) { return graph.index(symbolOrConstant(a) + b); }
  Block &uncounted(Block &into, Node *mask, double runs);
  Node *search(Block &top);
  std::pair<Node *, Node *> searchScalars(Block &into, Node *from, Node *end);
  Node *roomInPage(Node &load, const Index &position);
  Node *endOfPages(Node *position);
  std::pair<Node *, Node *> searchOneVector(Block &into, Node *first);
  std::optional<Node *> firstVectorFits();
  Start searchFirstVector(Block &top, Node *fits);
  Node *skipCleanWindows(Block &into, Node *from, Node *end);
  std::pair<Node *, Node *> searchVectors(Block &into, Node *from, Node *end);
  Widener::Parts leaving(Block &into, const Index &first, unsigned parts);
  void sinkLastIteration(Block &top, Block &root, const Index &count);

  const Workbench &bench;
  const Nest &nest;
  const Block &loop;
  Graph &graph;
  const ExitTest &test;
  WideStep step;
  /// The test as a loop of its own, with its loads unmasked, for the widener.
  Block *probe = nullptr;
  Node *probeStays = nullptr;
  Substitution *map = nullptr;
  std::optional<Refusal> failure;
};

Block &SearchBuilder::uncounted(Block &into, Node *mask, double runs) {
  Block &block = *graph.loop(into, mask);
  block.origin = loop.origin;
  block.role = Block::Role::Remainder;
  block.expectedRuns = runs;
  into.steps.push_back(block.owner);
  return block;
}

/// Runs the test from `from` until it fails or reaches `end`, which is later. Gives where, and whether it
/// failed.
std::pair<Node *, Node *> SearchBuilder::searchScalars(Block &into, Node *from, Node *end) {
  Block &block = uncounted(into, nullptr, scalarPrelude);
  const Index iteration = symbolOrConstant(from) + Index::of(block.counter);
  Substitution inside(*map, loop);
  inside.setCounter(loop.counter, iteration);
  for (const Literal literal : test.countable)
    inside.set(literal.condition, graph.boolean(literal.truth));
  for (Node *load : test.loads)
    copyStep(*load, block, inside);
  Node *stays = graph.freeze(inside(test.stays));
  const size_t position = graph.carry(block, from);
  const size_t failed = graph.carry(block, graph.boolean(false));
  block.carries[position].next = graph.select(stays, graph.index(iteration + 1), graph.index(iteration));
  block.carries[failed].next = graph.negate(stays);
  block.repeat = graph.both(stays, below(graph.index(iteration + 1), end));
  return {block.carries[position].result, block.carries[failed].result};
}

/// The iterations after the one at `position` whose elements lie in the same page as its own.
Node *SearchBuilder::roomInPage(Node &load, const Index &position) {
  const Access access = Access::of(load, graph);
  const int64_t stride = access.offset.slope(loop.counter)->constant();
  Substitution inside(*map, loop);
  inside.setCounter(loop.counter, position);
  const Index element = graph.addressOf(inside(access.base)) + inside(access.offset);
  Node *bytes = graph.binary(Instruction::And, graph.index(stride > 0 ? -element - access.size : element),
                             graph.index(test.page - 1));
  return graph.binary(Instruction::UDiv, bytes, graph.index(std::abs(stride)));
}

/// The first iteration that would load from beyond a page which the one before `position` loads from.
Node *SearchBuilder::endOfPages(Node *position) {
  Node *room = graph.index(symbolOrConstant((*map)(test.limit)) - symbolOrConstant(position));
  for (Node *load : test.readingAhead)
    room = minimum(room, roomInPage(*load, symbolOrConstant(position) - 1));
  return plus(position, symbolOrConstant(room));
}

/// Appends a block that loads the window at `first`. Gives, for each part, the lanes that would leave.
Widener::Parts SearchBuilder::leaving(Block &into, const Index &first, unsigned parts) {
  const OrRefusal<Widenable> subject = Widenable::analyse(nest, *probe, bench.aliasing, bench.budget);
  if (!subject) {
    failure = subject.refusal();
    return {Lanes(graph, step.lanes).splat(graph.boolean(true))};
  }
  const Lockstep order{map_to_vector<8>(probe->steps, [](Node *load) { return Group{load}; }), {}};
  Widener widener(*subject, order, {step.lanes, parts}, bench.machine, *map);
  widener.run(into, {first, 0, 1}, {});
  Widener::Parts masks = map_to_vector<4>(widener.allParts(graph.negate(probeStays)), [&](Node *mask) {
    const Carry passed = widener.open(graph.poison(mask->type));
    widener.close(passed, graph.freeze(mask));
    return passed.result;
  });
  if (widener.failure)
    failure = widener.failure;
  return masks;
}

/// Gives the start of the first whole window that holds an exit, or of what is left after them.
Node *SearchBuilder::skipCleanWindows(Block &into, Node *from, Node *end) {
  const int64_t total = step.total().getFixedValue();
  Node *last = plus(end, -total);
  Block &block = uncounted(into, graph.compare(CmpInst::ICMP_SLE, from, last),
                           loop.expectedRuns * static_cast<double>(test.copies) / static_cast<double>(total));
  block.role = Block::Role::Widened;
  const Index first = symbolOrConstant(from) + Index::of(block.counter) * total;
  Node *clean =
      graph.negate(Lanes(graph, step.lanes)
                       .reduce(Instruction::Or, Intrinsic::not_intrinsic, leaving(block, first, step.parts)));
  Carry &position = block.carries[graph.carry(block, from)];
  position.next = graph.select(clean, graph.index(first + total), graph.index(first));
  block.repeat = graph.both(clean, graph.compare(CmpInst::ICMP_SLE, graph.index(first + total), last));
  return position.result;
}

/// Gives the first lane that leaves, or else the end of the vector, and whether one left.
std::pair<Node *, Node *> SearchBuilder::searchOneVector(Block &into, Node *first) {
  Node *bits = Lanes(graph, step.lanes).asBits(leaving(into, symbolOrConstant(first), 1).front());
  Node *clean = graph.resize(graph.intrinsic(Intrinsic::cttz, bits->type, {bits, graph.boolean(false)}),
                             graph.countType(), false);
  return {plus(first, symbolOrConstant(clean)),
          graph.compare(CmpInst::ICMP_NE, bits, graph.integer(bits->type, 0))};
}

/// The condition that each stream's first vector lies in the page of an element which the source is sure to
/// read. Nothing if some stream has no such element at or just before its start.
std::optional<Node *> SearchBuilder::firstVectorFits() {
  Node *fits = nullptr;
  for (Node *load : test.readingAhead) {
    const Access own = Access::of(*load, graph);
    const int64_t stride = own.offset.slope(loop.counter)->constant();
    int64_t ahead = 0;
    const auto *anchor = find_if(test.loads, [&](Node *sure) {
      const Access other = Access::of(*sure, graph);
      const std::optional<int64_t> distance = other.offset.distanceTo(own.offset);
      ahead = distance && isInt<8>(*distance) && *distance % stride == 0 ? *distance / stride : -1;
      return ahead >= 0 && other.base == own.base && other.size == own.size &&
             !simplifyMask(assuming(test.countable, graph)(sure->mask));
    });
    if (anchor == test.loads.end())
      return std::nullopt;
    fits = graph.both(fits, graph.atLeast(symbolOrConstant(roomInPage(**anchor, 0)),
                                          step.lanes.getFixedValue() - 1 + ahead));
  }
  return fits;
}

/// Most searches end in their first vector, which needs no branch on the data.
Start SearchBuilder::searchFirstVector(Block &top, Node *fits) {
  Block &first = *graph.condition(top, fits);
  const auto [reached, leaves] = searchOneVector(first, graph.index(0));
  first.carries[graph.carry(first, graph.index(0))].next = reached;
  first.carries[graph.carry(first, graph.index(0))].next = graph.index(step.lanes.getFixedValue());
  first.carries[graph.carry(first, graph.boolean(true))].next =
      graph.both(graph.negate(leaves), below(graph.index(step.lanes.getFixedValue()), (*map)(test.limit)));
  top.steps.push_back(first.owner);
  return {first.carries[0].result, first.carries[1].result, first.carries[2].result};
}

/// Like `searchScalars`, a vector at a time. The last vector ends at `end`, and so repeats some clean lanes.
std::pair<Node *, Node *> SearchBuilder::searchVectors(Block &into, Node *from, Node *end) {
  const unsigned lanes = step.lanes.getFixedValue();
  Node *last = plus(end, -int64_t{lanes});
  Block &block = uncounted(into, graph.both(below(from, end), graph.atLeast(symbolOrConstant(last), 0)),
                           (1.0 + step.parts) / 2);
  const size_t position = graph.carry(block, from);
  const size_t failed = graph.carry(block, graph.boolean(false));
  Node *first = minimum(block.carries[position].value, last);
  const auto [next, leaves] = searchOneVector(block, first);
  block.carries[position].next = next;
  block.carries[failed].next = leaves;
  block.repeat = graph.both(graph.negate(leaves), below(next, end));
  return {block.carries[position].result, block.carries[failed].result};
}

/// Gives the number of iterations that stay.
Node *SearchBuilder::search(Block &top) {
  Node *bound = (*map)(test.limit);
  const std::optional<Node *> fits = firstVectorFits();
  const Start start = fits ? searchFirstVector(top, *fits) : Start{graph.index(0), graph.index(0), nullptr};
  Block &pages = uncounted(top, start.goesOn, 1);
  const size_t position = graph.carry(pages, start.from);
  const size_t found = graph.carry(pages, start.found);
  Node *from = pages.carries[position].value;
  // If a page ends within the first vector, no vector fits until a whole one lies behind.
  Node *least = graph.index(step.lanes.getFixedValue());
  if (!fits)
    least = graph.select(below(from, graph.index(1)), graph.index(scalarPrelude), least);
  Node *prelude = graph.intrinsic(Intrinsic::umax, from->type, {plus(from, 1), least});
  Node *passed = minimum(prelude, bound);
  const auto [scalarEnd, failedEarly] = searchScalars(pages, from, passed);

  // Positions are taken from bounds wherever a branch has shown them equal, so that no load waits for data.
  Block &vectors = *graph.condition(pages, graph.negate(failedEarly));
  Node *end = endOfPages(passed);
  Node *rest = step.parts > 1 ? skipCleanWindows(vectors, passed, end) : passed;
  const auto [vectorEnd, failedLate] = searchVectors(vectors, rest, end);
  const size_t reached = graph.carry(vectors, scalarEnd);
  const size_t goesOn = graph.carry(vectors, graph.boolean(false));
  vectors.carries[reached].next = vectorEnd;
  vectors.carries[goesOn].next = graph.both(graph.negate(failedLate), below(vectorEnd, bound));
  pages.steps.push_back(vectors.owner);
  pages.carries[position].next = pages.carries[found].next = vectors.carries[reached].result;
  pages.repeat = vectors.carries[goesOn].result;
  return pages.carries[found].result;
}

/// Computes after the loop each result that one iteration determines by itself. A pure search is then empty.
void SearchBuilder::sinkLastIteration(Block &top, Block &root, const Index &count) {
  for (const auto [source, carry] : zip_equal(loop.carries, root.carries)) {
    bool alone = true;
    SmallPtrSet<Node *, 8> seen;
    visitValues(carry.next, seen, [&](const Node *node) {
      const bool reloadable = node->kind == Kind::Load && !test.writes() && !node->mask &&
                              Varying(root, graph).stride(node->pointer());
      alone &= !root.contains(node) || node->isPure() || node == root.counter || reloadable;
      return root.contains(node);
    });
    if (!alone)
      continue;
    Substitution last(graph);
    last.setCounter(root.counter, count - 1);
    for (Node *load : root.steps)
      if (seen.contains(load))
        copyStep(*load, top, last);
    map->set(source.result, last(carry.next));
  }
}

OrRefusal<Nest> SearchBuilder::run() {
  const int64_t shortest = std::max<int64_t>(step.lanes.getFixedValue(), shortestSearch);
  if (rangeOfSymbol(test.limit).high < shortest)
    return refuse("it has too few iterations for a search with vectors");
  if (test.copies > 1 && !nest.source->isOutermost() &&
      rangeOfSymbol(test.limit).high <= longestRepeatedMatch)
    return refuse("it is short, repeated and unrolled by hand, so its own branches would still set its pace");

  probe = graph.loop(*nest.top, nullptr);
  probe->count = symbolOrConstant(test.limit);
  probe->origin = loop.origin;
  Substitution probing = assuming(test.countable, graph);
  probing.setCounter(loop.counter, Index::of(probe->counter));
  for (Node *load : test.loads) {
    copyStep(*load, *probe, probing);
    probe->steps.back()->mask = nullptr;
    probe->steps.back()->operation.flags.readsAhead = is_contained(test.readingAhead, load);
  }
  probeStays = probing(test.stays);

  Node *found = nullptr;
  Nest result = rebuildRoot(bench, {}, [&](Block &top, Substitution &outside) {
    map = &outside;
    leaveUnless(outside(graph.both(bench.guard.condition(graph),
                                   graph.atLeast(symbolOrConstant(test.limit), shortest))),
                top, nest);
    found = search(top);
    found->knownRange = wrapTo({0, std::min<WideInt>(mostIterations, rangeOfSymbol(test.limit).high)}, 64);
    found = graph.binary(Instruction::UDiv, found, graph.index(test.copies));

    Substitution inside(outside, loop);
    for (const Literal literal : conjuncts(loop.repeat))
      inside.set(literal.condition, graph.boolean(literal.truth));
    SmallVector<Node *, 4> state = startsOf(loop, outside);
    Block &root = copyIterations(loop, top, {0, Index::of(found)}, state, inside);
    root.repeat = root.limit = nullptr;
    root.stays.clear();
    setResults(loop, state, outside);
    sinkLastIteration(top, root, outside(Index::of(nest.trips)));
  });
  if (failure)
    return *failure;
  result.exits.clear();
  result.assume({Assumption::nonNegative(Index::of(found) - 1)});
  prune(result);
  return result;
}

} // namespace

OrRefusal<Nest> searchForExit(const Workbench &bench, WideStep step) {
  const Block &loop = *bench.nest.root;
  if (loop.count || !loop.isInnermost() || step.lanes.isScalable() || step.masked || step.lanes.isScalar())
    return refuse("it is not a single loop with an exit to search for");
  const OrRefusal<ExitTest> test = ExitTest::of(bench, step.lanes.getFixedValue());
  return test ? SearchBuilder(bench, *test, step).run() : test.refusal();
}

} // namespace gyre
