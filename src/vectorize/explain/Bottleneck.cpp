#include "vectorize/explain/Bottleneck.h"

#include "nest/Print.h"
#include "plan/Cost.h"
#include "support/Places.h"
#include "vectorize/explain/PseudoCode.h"

#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;

namespace gyre {
namespace {

double timeIn(const IterationCost &iteration) {
  double time = iteration.cycles;
  for (const Block *block = iteration.loop; block; block = block->parent)
    time *= block->expectedRuns;
  return time;
}

/// The value that a chain passes on, and the instruction that computes or stores it.
std::pair<std::string, const Instruction *> endOf(const Chain &chain, const Block &loop) {
  const Node *store = chain.through;
  if (store->kind == Kind::Carried) {
    const Node *next = loop.carryOf(chain.through).next;
    if (const std::string name = carriedName(*chain.through); !name.empty())
      return {"'" + name + "'", next->origin};
    const auto stores = find_if(
        loop.steps, [&](const Node *step) { return step->kind == Kind::Store && step->stored() == next; });
    if (stores == loop.steps.end())
      return {"a value", next->origin};
    store = *stores;
  }
  return {"what is stored to " + (store->origin ? describeAccessed(*store) : "memory"), store->origin};
}

Bottleneck bottleneckOf(const IterationCost &iteration, const Core &core) {
  const Usage::Demands demands = iteration.usage.demands(core);
  const std::array<std::pair<double, Limit>, 8> resources{{
      {iteration.chain.cycles, {"latency", ""}},
      {demands.memory, {"memory", "memory bandwidth"}},
      {demands.divider, {"divider", "the divider"}},
      {demands.vector, {"vector", "the vector ports"}},
      {demands.loads, {"loads", "the load ports"}},
      {demands.stores, {"stores", "the store ports"}},
      {demands.issue, {"issue", "the number of instructions"}},
      {iteration.usage.stalls, {"stalls", "stalls at branches, spills or overlapping stores"}},
  }};
  const auto &[cycles, limit] = *std::ranges::max_element(resources, {}, &std::pair<double, Limit>::first);
  Bottleneck found{limit};
  if (limit.text.empty() && iteration.chain.through) {
    const auto [value, instruction] = endOf(iteration.chain, *iteration.loop);
    found.limit.text = "a latency chain through " + value;
    if (instruction && placeOf(instruction->getDebugLoc()).line > 0)
      found.chain = {placeOf(instruction->getDebugLoc()), "the next iteration waits for " + value};
  }
  found.limit.text += formatv(" ({0:f1} of {1:f1} cycles in each {2}iteration)", cycles, iteration.cycles,
                              iteration.loop->role == Block::Role::Widened ? "vector " : "");
  return found;
}

} // namespace

std::optional<Bottleneck> findBottleneck(const Nest &nest, const Machine &machine) {
  std::optional<IterationCost> hottest;
  forEachIterationCost(nest, machine, [&](const IterationCost &iteration) {
    if (!hottest || timeIn(iteration) > timeIn(*hottest))
      hottest = iteration;
  });
  return hottest ? std::optional(bottleneckOf(*hottest, machine.core)) : std::nullopt;
}

} // namespace gyre
