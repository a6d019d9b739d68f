// Time tiling. A loop that sweeps the same arrays again and again is cut into strips, and one wave moves
// along the rows with all the sweeps of a strip, each just far enough behind the one before it:
//
//   for strip: for wave position w: for time step t in the strip: for each sweep k:
//     run the rows from w * width - lag * t - shift[k]
#include "transform/reshape/Rebuild.h"

#include "nest/Prover.h"
#include "nest/Ranges.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr int64_t longestLag = 16;
/// The elements that a one-dimensional sweep runs at each position.
constexpr int64_t elementsAtOnce = 1024;
/// With fewer rows than this, the wave would spend its time entering and leaving them.
constexpr int64_t fewestRows = 24;
static_assert(longestLag < fewestRows, "a sweep that runs with row zero lies within the others' extent");

unsigned levelsOf(const Node &step) {
  if (step.kind != Kind::Nested)
    return 0;
  unsigned levels = 0;
  for (const Node *inner : step.block->steps)
    levels = std::max(levels, levelsOf(*inner));
  return levels + 1;
}

/// A step of the time loop. The deepest loops run a row at a time; any other store or loop runs with row
/// zero.
struct Sweep {
  Node *step;
  bool byRows;
  int64_t shift = 0;

  [[nodiscard]] Index rows() const { return byRows ? *step->block->count : 1; }
};

/// A dependence between sweeps, `rows` on in the later one.
struct Link {
  size_t from;
  size_t to;
  WideInt steps;
  WideInt rows;
};

class Waver {
public:
  Waver(const Workbench &bench, const Block &time) : bench(bench), time(time), graph(*bench.nest.graph) {}

  OrRefusal<Nest> run(unsigned height);

private:
  std::optional<Refusal> findSweeps();
  Index extent();
  void copyRow(const Sweep &sweep, const Index &row, Block &into, Substitution &map);
  void copyRows(const Sweep &sweep, const Index &first, Block &into, Substitution &map);
  void alignSweeps();
  std::optional<Refusal> link(const Access &first, const Access &second);
  std::optional<Refusal> separateArrays(const Access &first, const Access &second);
  using PairVisitor = function_ref<std::optional<Refusal>(const Access &, const Access &)>;
  [[nodiscard]] std::optional<Refusal> forEachPair(const Block &loop, PairVisitor visit) const;
  std::optional<Refusal> findLinks();
  bool chooseShifts();
  void build(unsigned height, Block &into, Substitution &map);

  const Workbench &bench;
  const Block &time;
  Graph &graph;
  SmallVector<Sweep, 4> sweeps;
  SmallVector<Node *, 2> loads;
  int64_t width = 1;
  int64_t lag = 0;
  Guard guard;
  /// The time loop with its sweeps side by side in one loop over rows, for analysis only.
  Block *aligned = nullptr;
  SmallVector<Link, 8> links;
};

std::optional<Refusal> Waver::findSweeps() {
  unsigned levels = 0;
  for (const Node *step : time.steps)
    levels = std::max(levels, levelsOf(*step));
  if (levels == 0 || any_of(loopsIn(*time.owner->block), [](const Block *loop) { return !loop->count; }))
    return refuse("it does not hold counted loops that it repeats");
  width = levels == 1 ? elementsAtOnce : 1;
  for (Node *step : time.steps) {
    if (step->kind == Kind::Load) {
      loads.push_back(step);
      continue;
    }
    const Sweep sweep{step, levelsOf(*step) == levels};
    if (step->kind == Kind::Effect && !step->isBulkMemory())
      return refuse("it calls or divides between its inner loops");
    if (step->kind == Kind::Nested && !step->block->carries.empty())
      return refuse("an inner loop carries values from one iteration to the next");
    if (sweep.byRows &&
        (bench.nest.root->variesIn(sweep.rows()) || (step->mask && !step->mask->isInvariant())))
      return refuse("an inner loop does not run the same known number of times in each iteration");
    if (sweep.byRows && step->mask)
      guard.add({Assumption::holds(step->mask)});
    if (sweep.byRows)
      guard.add({Assumption::nonNegative(sweep.rows() - (width == 1 ? fewestRows : 2 * width)),
                 Assumption::nonNegative(INT32_MAX - sweep.rows())});
    sweeps.push_back(sweep);
  }
  // Carried values may only be buffers that change places.
  SmallPtrSet<const Node *, 4> starts;
  SmallPtrSet<const Node *, 4> nexts;
  if (!all_of(time.carries, [&](const Carry &carry) {
        return carry.next->kind == Kind::Carried && carry.next->scope == &time &&
               nexts.insert(carry.next).second && carry.start->isInvariant() &&
               carry.start->kind != Kind::Address && starts.insert(carry.start).second;
      }))
    return refuse("it carries values from one iteration to the next");
  if (any_of(accessesIn(time, graph), [&](const Access &access) { return starts.contains(access.base); }))
    return refuse("it reaches one of the buffers that it swaps by another name too");
  return std::nullopt;
}

/// The arrays that `base` may be, where `loop` swaps buffers.
SmallVector<Node *, 2> arraysBehind(Node *base, const Block &loop) {
  if (base->kind != Kind::Carried || base->scope != &loop)
    return {base};
  SmallVector<Node *, 2> arrays;
  for (const Node *value = base; arrays.empty() || value != base; value = loop.carryOf(value).next)
    arrays.push_back(loop.carryOf(value).start);
  return arrays;
}

/// The rows that one time step spans.
Index Waver::extent() {
  std::optional<Index> most;
  for (const Sweep &sweep : sweeps) {
    if (!sweep.byRows)
      continue;
    const Index end = sweep.rows() + sweep.shift;
    const std::optional<int64_t> excess = (end - most.value_or(end - 1)).asConstant();
    if (!excess)
      most = symbolOrConstant(
          graph.intrinsic(Intrinsic::smax, graph.countType(), {graph.index(*most), graph.index(end)}));
    else if (*excess > 0)
      most = end;
  }
  return most.value_or(0);
}

void Waver::copyRow(const Sweep &sweep, const Index &row, Block &into, Substitution &map) {
  Block &once =
      *graph.condition(into, graph.both(graph.atLeast(row, 0), graph.atLeast(map(sweep.rows()) - 1, row)));
  once.origin = time.origin;
  once.basesApart = true;
  if (sweep.byRows) {
    const Block &loop = *sweep.step->block;
    Substitution inside(map, loop);
    inside.setCounter(loop.counter, row);
    for (Node *step : loop.steps)
      copyStep(*step, once, inside);
    copyFacts(loop, once, inside);
  } else {
    once.facts = {row, -row};
    once.expectedRuns = 1 / time.expectedRuns;
    copyStep(*sweep.step, once, map);
  }
  into.steps.push_back(once.owner);
}

void Waver::copyRows(const Sweep &sweep, const Index &first, Block &into, Substitution &map) {
  if (width == 1 || !sweep.byRows) {
    // Of the rows from `first` on, this is the one that is nearest to zero.
    copyRow(sweep, width == 1 ? first : graph.minimum(first + width - 1, 0) + graph.maximum(first, 0), into,
            map);
    return;
  }
  const Block &loop = *sweep.step->block;
  const Index from = graph.maximum(first, 0);
  const Index count = symbolOrConstant(
      graph.intrinsic(Intrinsic::smin, graph.countType(),
                      {graph.index(first + width - from), graph.index(map(*loop.count) - from)}));
  into.spans.push_back({count.asSymbol(), 1, width});
  Substitution inside(map, loop);
  Block &part = copyIterations(loop, into, {from, count, graph.atLeast(count, 1)}, {}, inside);
  part.basesApart = true;
}

void Waver::alignSweeps() {
  Substitution map(graph);
  aligned = &openCopy(time, *time.parent, time.owner->mask, map);
  aligned->facts = time.facts;
  map.setCounter(time.counter, Index::of(aligned->counter));
  for (const Carry &carry : time.carries)
    map.set(carry.value, aligned->carries[graph.carry(*aligned, carry.start)].value);
  for (const auto [carry, copy] : zip_equal(time.carries, aligned->carries))
    copy.next = map(carry.next);
  Block &rows = *graph.loop(*aligned, nullptr);
  rows.count = extent();
  aligned->steps.push_back(rows.owner);
  for (Node *load : loads)
    copyStep(*load, rows, map);
  for (const Sweep &sweep : sweeps)
    copyRow(sweep, Index::of(rows.counter), rows, map);
}

/// For two accesses to one array.
std::optional<Refusal> Waver::link(const Access &first, const Access &second) {
  const std::optional<Dependences> found = findDependences(first, second, *aligned, graph, bench.budget);
  if (!found)
    return blameOverlap(first, second);
  guard.add(found->assumed);
  const Block &rows = *aligned->steps.front()->block;
  for (const Dependence &dependence : found->list) {
    // The loads are repeated at every position, so nothing may change what they read.
    if (&first.block() == &rows)
      return blame(first, second, dependence);
    Link link{positionOf(first.step, rows).value_or(0) - loads.size(),
              positionOf(second.step, rows).value_or(0) - loads.size(), dependence.distances[0].low,
              dependence.distances[1].low};
    // Within a time step the text gives the order, whichever row comes first.
    if (dependence.backward && link.steps == 0)
      link.rows = -dependence.distances[1].high;
    else if (dependence.backward)
      std::swap(link.from, link.to);
    if (link.steps == 0 && link.from == link.to)
      continue;
    if (link.rows < -longestLag)
      return blame(first, second, dependence);
    link.rows = std::min<WideInt>(link.rows, longestLag);
    links.push_back(link);
  }
  return std::nullopt;
}

std::optional<Refusal> Waver::separateArrays(const Access &first, const Access &second) {
  std::optional<Separation> separation =
      separate(first, second, time, std::nullopt, bench.nest, bench.budget);
  if (!separation)
    return blameOverlap(first, second);
  guard.add(*separation);
  return std::nullopt;
}

/// Visits the pairs of accesses within `loop` that may conflict, with each array that they may be to.
std::optional<Refusal> Waver::forEachPair(const Block &loop, PairVisitor visit) const {
  const SmallVector<Access, 8> accesses = accessesIn(loop, graph);
  const auto to = [](Node *array, Access access) {
    access.base = array;
    return access;
  };
  for (const Access &second : accesses)
    for (const Access &first : make_range(accesses.begin(), &second + 1))
      if ((first.writes || second.writes) && bench.aliasing.mayAlias(first.pointer(), second.pointer()))
        for (Node *one : arraysBehind(first.base, loop))
          for (Node *other : arraysBehind(second.base, loop))
            if (std::optional<Refusal> refusal = visit(to(one, first), to(other, second)))
              return refusal;
  return std::nullopt;
}

// Different arrays must lie wholly apart, which later primitives then rely on. The source's own ranges show
// that: aligned, the shorter sweeps would seem to reach into the next array.
std::optional<Refusal> Waver::findLinks() {
  if (std::optional<Refusal> refusal =
          forEachPair(*aligned, [this](const Access &first, const Access &second) {
            return first.base == second.base ? link(first, second) : std::nullopt;
          }))
    return refusal;
  return forEachPair(time, [this](const Access &first, const Access &second) {
    return first.base == second.base ? std::nullopt : separateArrays(first, second);
  });
}

// At one position the sweeps run in the source's order, so it is enough that no link points to an earlier
// one.
bool Waver::chooseShifts() {
  const auto shortfall = [&](const Link &link) {
    return static_cast<int64_t>(sweeps[link.from].shift - sweeps[link.to].shift - link.rows);
  };
  stable_sort(links, [](const Link &a, const Link &b) { return a.to < b.to; });
  for (const Link &link : links)
    if (link.steps == 0)
      sweeps[link.to].shift += std::max<int64_t>(0, shortfall(link));
  for (const Link &link : links)
    if (link.steps > 0)
      lag = std::max(lag, shortfall(link));
  return lag <= longestLag && all_of(sweeps, [](const Sweep &sweep) { return sweep.shift <= longestLag; });
}

void Waver::build(unsigned height, Block &into, Substitution &map) {
  const Index count = map(*time.count);
  Block &strips = openCopy(time, into, map(time.owner->mask), map);
  strips.count = graph.quotient(count - 1, height) + 1;
  strips.expectedRuns = std::max(1.0, time.expectedRuns / height);
  const Index done = Index::of(strips.counter) * height;
  strips.facts = {count - 1 - done};
  Block &wave = openCopy(time, strips, nullptr, map);
  wave.count = graph.quotient(map(extent()) + (lag * (height - 1)) - 1, width) + 1;
  wave.expectedRuns =
      width > 1 ? 1
                : find_if(sweeps, [](const Sweep &sweep) { return sweep.byRows; })->step->block->expectedRuns;
  Block &steps = openCopy(time, wave, nullptr, map);
  steps.count = graph.minimum(count - done, height);
  steps.expectedRuns = time.expectedRuns / strips.expectedRuns;
  strips.role = wave.role = steps.role = Block::Role::Remainder;

  Substitution inside(map, time);
  inside.setCounter(time.counter, done + Index::of(steps.counter));
  for (const Carry &carry : time.carries) {
    Node *start = strips.carries[graph.carry(strips, map(carry.start))].value;
    inside.set(carry.value, steps.carries[graph.carry(steps, start)].value);
    wave.carries[graph.carry(wave, start)].next = steps.carries.back().result;
    strips.carries.back().next = wave.carries.back().result;
    map.set(carry.result, strips.carries.back().result);
  }
  for (Node *load : loads)
    copyStep(*load, steps, inside);
  for (const Sweep &sweep : sweeps)
    copyRows(sweep, Index::of(wave.counter) * width - Index::of(steps.counter) * lag - sweep.shift, steps,
             inside);
  for (const auto [carry, copy] : zip_equal(time.carries, steps.carries))
    copy.next = inside(carry.next);
  copyFacts(time, steps, inside);
  for (Block *block : {&steps, &wave, &strips})
    block->parent->steps.push_back(block->owner);
}

OrRefusal<Nest> Waver::run(unsigned height) {
  if (std::optional<Refusal> refusal = findSweeps())
    return *refusal;
  alignSweeps();
  if (std::optional<Refusal> refusal = findLinks())
    return *refusal;
  if (!chooseShifts())
    return refuse("its sweeps would have to run too far behind each other");
  return rebuild(bench, time, guard, [&](Block &into, Substitution &map) { build(height, into, map); });
}

} // namespace

OrRefusal<Nest> wave(const Workbench &bench, const Block &loop, unsigned height) {
  return Waver(bench, loop).run(height);
}

} // namespace gyre
