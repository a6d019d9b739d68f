#include "transform/widen/IdleLanes.h"

using namespace llvm;

namespace gyre {
namespace {

/// Less work than this many accesses costs about what the branch around it would.
constexpr size_t fewestSteps = 4;

/// What must hold for any of the loop's stores to run, as far as it depends on the data.
Node *commonCondition(const Widenable &subject, Graph &graph) {
  std::optional<SmallVector<Literal, 2>> common;
  for (const Node *step : subject.loop->steps) {
    if (step->kind == Kind::Load)
      continue;
    if (!step->mask || step->kind == Kind::Nested)
      return nullptr;
    const SmallVector<Literal, 2> own = conjuncts(step->mask);
    if (!common)
      common = own;
    // A later literal may be poison where an earlier one fails, so only a shared beginning can be tested.
    common->erase(std::ranges::mismatch(*common, own).in1, common->end());
  }
  Node *condition = nullptr;
  for (const Literal literal : common.value_or(SmallVector<Literal, 2>()))
    condition = graph.both(condition, graph.holds(literal));
  return condition && subject.varying(condition) && dependsOnStep(condition) ? condition : nullptr;
}

} // namespace

// The only steps that change places are loads, which pass other loads.
std::optional<Gate> findGate(const Widenable &subject, ArrayRef<Group> order, Graph &graph) {
  const Block &loop = *subject.loop;
  Gate gate{commonCondition(subject, graph)};
  if (!gate.condition)
    return std::nullopt;
  SmallVector<Node *, 4> pending{gate.condition};
  for (const Carry &carry : loop.carries)
    pending.push_back(carry.next);
  SmallPtrSet<Node *, 16> needed;
  while (!pending.empty())
    visitValues(pending.pop_back_val(), needed, [&](const Node *node) {
      if (node->isStep() && loop.contains(node))
        forEachInput(*node, [&](Node *input) { pending.push_back(input); });
      return loop.contains(node);
    });
  bool acted = false;
  for (const Group &group : order) {
    const bool isNeeded = any_of(group, [&](Node *step) { return needed.contains(step); });
    acted |= group.front()->kind != Kind::Load;
    if (isNeeded && acted)
      return std::nullopt;
    (isNeeded ? gate.before : gate.behind).push_back(group);
  }
  return gate.behind.size() >= fewestSteps ? std::optional(gate) : std::nullopt;
}

} // namespace gyre
