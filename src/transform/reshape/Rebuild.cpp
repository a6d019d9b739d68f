#include "transform/reshape/Rebuild.h"

#include "support/Check.h"

using namespace llvm;

namespace gyre {
namespace {

Nest copyNest(const Workbench &bench, const Guard &more,
              function_ref<bool(Node &, Block &, Substitution &)> replace) {
  const Nest &source = bench.nest;
  Graph &graph = *source.graph;
  Nest nest{.graph = &graph,
            .source = source.source,
            .top = graph.topBlock(),
            .exits = source.exits,
            .entryState = source.entryState,
            .finalState = source.finalState};
  nest.trips = graph.trips(*nest.top);
  Substitution map(graph);
  map.setCounter(source.trips, Index::of(nest.trips));
  for (Node *step : source.top->steps) {
    copyStep(*step, *nest.top, map, [&](Node &inner, Block &into) { return replace(inner, into, map); });
    if (step == source.root->owner)
      nest.root = (*find_if(reverse(nest.top->steps), [](const Node *each) {
                    return each->kind == Kind::Nested;
                  }))->block;
  }
  rewriteOutputs(nest, map);
  nest.work = map(source.work);
  Guard guard = bench.guard;
  guard.add(more);
  for (Assumption assumption : guard.asAssumptions(graph)) {
    assumption.index = map(assumption.index);
    assumption.condition = map(assumption.condition);
    nest.assume({assumption});
  }
  return nest;
}

} // namespace

Nest rebuildRoot(const Workbench &bench, const Guard &guard, LoopBuilder build) {
  return copyNest(bench, guard, [&](const Node &step, Block &into, Substitution &map) {
    if (&step == bench.nest.root->owner)
      build(into, map);
    return &step == bench.nest.root->owner;
  });
}

Nest rebuild(const Workbench &bench, const Block &loop, const Guard &guard, LoopBuilder build) {
  if (&loop != bench.nest.root)
    return copyNest(bench, guard, [&](const Node &step, Block &into, Substitution &map) {
      if (&step == loop.owner)
        build(into, map);
      return &step == loop.owner;
    });
  return rebuildRoot(bench, guard, [&](Block &top, Substitution &map) {
    Block &once = *map.graph.condition(top, nullptr);
    once.origin = loop.origin;
    for (const Index &fact : loop.facts)
      if (!loop.variesIn(fact))
        once.facts.push_back(map(fact));
    build(once, map);
    for (const Carry &carry : loop.carries) {
      Carry &passed = once.carries[map.graph.carry(once, map(carry.start))];
      passed.next = map(carry.result);
      map.set(carry.result, passed.result);
    }
    map.setCounter(bench.nest.trips, map(*loop.count));
    top.steps.push_back(once.owner);
  });
}

std::pair<Nest, Block *> rebuildWithCopy(const Workbench &bench, const Block &loop, const Guard &guard) {
  Block *copy = nullptr;
  const Nest nest = rebuild(bench, loop, guard, [&](Block &into, Substitution &map) {
    copyStep(*loop.owner, into, map);
    copy = into.steps.back()->block;
  });
  return {nest, copy};
}

void leaveUnless(Node *condition, Block &top, const Nest &source) {
  Graph &graph = *source.graph;
  if (condition)
    top.steps.push_back(graph.step(Kind::Resume, top, Type::getVoidTy(graph.context), source.entryState,
                                   graph.negate(condition)));
}

std::optional<size_t> positionOf(const Node *node, const Block &loop) {
  if (node->kind == Kind::Result)
    node = node->block->owner;
  if (!node->isStep() || !loop.contains(node))
    return std::nullopt;
  while (node->scope != &loop)
    node = node->scope->owner;
  return find(loop.steps, node) - loop.steps.begin();
}

std::optional<Refusal> Reordering::requireForward(const Access &first, const Access &second) {
  return require(
      first, second, std::nullopt,
      [](const Access &, const Access &, const Dependence &dependence) { return !dependence.backward; });
}

std::optional<Refusal> Reordering::require(const Access &first, const Access &second,
                                           std::optional<Interval> lag, Keeps keeps) {
  const bool sameBase = first.base == second.base;
  if ((!first.writes && !second.writes) || (!sameBase && loop.keepsBasesApart()) ||
      !bench.aliasing.mayAlias(first.pointer(), second.pointer()))
    return std::nullopt;
  std::optional<Refusal> refusal = blameOverlap(first, second);
  if (const std::optional<Dependences> found =
          sameBase ? findDependences(first, second, loop, *bench.nest.graph, bench.budget) : std::nullopt) {
    const auto *broken =
        find_if(found->list, [&](const Dependence &dependence) { return !keeps(first, second, dependence); });
    if (broken == found->list.end()) {
      guard.add(found->assumed);
      return std::nullopt;
    }
    refusal = blame(first, second, *broken);
  }
  const std::optional<Separation> separation = separate(first, second, loop, lag, bench.nest, bench.budget);
  if (!separation)
    return refusal;
  guard.add(*separation);
  return std::nullopt;
}

std::optional<Refusal> Reordering::requireAll(std::optional<Interval> lag, Keeps keeps) {
  const SmallVector<Access, 8> accesses = accessesIn(loop, *bench.nest.graph);
  for (const Access &second : accesses)
    for (const Access &first : make_range(accesses.begin(), &second + 1))
      if (std::optional<Refusal> refusal = require(first, second, lag, keeps))
        return refusal;
  return std::nullopt;
}

OrRefusal<Nest> reshape(const Workbench &bench, const Reshaping &reshaping) {
  const SmallVector<Block *, 4> loops = loopsIn(*bench.nest.root);
  if (reshaping.loop >= loops.size())
    return refuse("the nest has no loop number " + Twine(reshaping.loop));
  const Block &loop = *loops[reshaping.loop];
  if (reshaping.kind == Reshaping::Kind::Search)
    return &loop == bench.nest.root ? searchForExit(bench, reshaping.step)
                                    : refuse("only the outermost loop can be searched");
  if (!loop.count)
    return refuse("the number of iterations is not known when it starts");
  switch (reshaping.kind) {
  case Reshaping::Kind::Interchange:
    return interchange(bench, loop);
  case Reshaping::Kind::Jam:
    return jam(bench, loop, reshaping.copies, reshaping.lag);
  case Reshaping::Kind::Hold:
    return hold(bench, loop);
  case Reshaping::Kind::Release:
    return release(bench, loop);
  case Reshaping::Kind::Forward:
    return forward(bench, loop);
  case Reshaping::Kind::Distribute:
    return distribute(bench, loop);
  case Reshaping::Kind::Laps:
    return splitIntoLaps(bench, loop);
  case Reshaping::Kind::Reroll:
    return reroll(bench, loop);
  case Reshaping::Kind::Tile:
    return tile(bench, loop, reshaping.copies);
  case Reshaping::Kind::Edges:
    return splitEdges(bench, loop);
  case Reshaping::Kind::Crossing:
    return splitAtCrossing(bench, loop);
  case Reshaping::Kind::Strip:
    return strip(bench, loop, reshaping.copies);
  case Reshaping::Kind::Corner:
    return cutCorner(bench, loop);
  case Reshaping::Kind::Expand:
    return expand(bench, loop);
  case Reshaping::Kind::Wave:
    return wave(bench, loop, reshaping.copies);
  case Reshaping::Kind::Collapse:
    return collapse(bench, loop);
  case Reshaping::Kind::Rows:
    return checkRows(bench, loop);
  default:
    broken("a reshaping has a kind");
  }
}

} // namespace gyre
