#include "recurrence/Recurrence.h"

#include "recurrence/Algebra.h"

using namespace llvm;

namespace gyre {
namespace {

/// A set of the loop's carries, one bit each.
using Carries = uint64_t;
constexpr size_t mostCarries = 64;

/// Which carried values each node of one iteration is computed from.
class Sources {
public:
  explicit Sources(const Block &loop) : loop(loop) {
    for (const auto [number, carry] : enumerate(loop.carries))
      known[carry.value] = Carries{1} << number;
  }

  Carries of(const Node *node) {
    if (!loop.contains(node))
      return 0;
    if (const auto [found, fresh] = known.try_emplace(node); !fresh)
      return found->second;
    Carries all = 0;
    const auto add = [&](const Node *input) { all |= of(input); };
    if (node->kind == Kind::Result)
      add(node->block->owner);
    else if (node->isStep())
      forEachInput(*node, add);
    else
      for_each(node->operands, add);
    return known[node] = all;
  }

private:
  const Block &loop;
  DenseMap<const Node *, Carries> known;
};

bool onlySelects(const Recurrence &recurrence) {
  return all_of(recurrence.chain, [&](const Node *node) {
    return node == recurrence.carry().value ||
           (node->is(Instruction::Select) && !recurrence.chain.contains(node->operands[0]));
  });
}

bool isFloatInduction(const Recurrence &recurrence, const Block &loop, bool mayReassociate) {
  const Node *next = recurrence.carry().next;
  if ((!next->is(Instruction::FAdd) && !next->is(Instruction::FSub)) ||
      !(mayReassociate || next->operation.flags.fastMath.allowReassoc()))
    return false;
  const bool swapped = next->is(Instruction::FAdd) && next->operands[1] == recurrence.carry().value;
  return next->operands[swapped ? 1 : 0] == recurrence.carry().value &&
         !loop.contains(next->operands[swapped ? 0 : 1]);
}

bool has(Carries set, size_t number) { return (set >> number & 1) != 0; }

class Classifier {
public:
  Classifier(const Block &loop, bool mayReassociate, Graph &graph)
      : loop(loop), mayReassociate(mayReassociate), graph(graph), sources(loop) {
    for (const Carry &carry : loop.carries)
      inputs.push_back(sources.of(carry.next));
    for (const Node *step : loop.steps)
      readBySteps |= sources.of(step);
    reached = inputs;
    for (const size_t via : seq(reached.size()))
      for (Carries &own : reached)
        if (has(own, via))
          own |= reached[via];
  }

  OrRefusal<SmallVector<Recurrence, 2>> run() {
    SmallVector<Recurrence, 2> recurrences;
    Carries taken = 0;
    for (const size_t number : seq(inputs.size()))
      if (const Carries family = familyOf(number); (family & taken) == 0)
        if (std::optional<Recurrence> joint = classifyFamily(number, family)) {
          recurrences.push_back(*joint);
          taken |= family;
        }
    for (const size_t number : seq(inputs.size())) {
      if (has(taken, number))
        continue;
      if (any_of(seq(inputs.size()), [&](size_t other) {
            return other != number && has(reached[number], other) && has(reached[other], number);
          }))
        return refuse("several values carried between iterations are computed from each other");
      std::optional<Recurrence> single = describe(number, Carries{1} << number);
      if (!single)
        return refuse(
            "a value passes from each iteration to the next through a load, a division or an inner loop");
      single->kind = kindOf(*single);
      recurrences.push_back(*single);
    }
    return recurrences;
  }

private:
  /// A carry and all that are computed from it.
  [[nodiscard]] Carries familyOf(size_t number) const {
    Carries family = Carries{1} << number;
    for (const size_t other : seq(inputs.size()))
      if (has(reached[other], number))
        family |= Carries{1} << other;
    return family;
  }

  /// A serial recurrence of `members`, starting with `first`; nothing if a step lies on its chain.
  std::optional<Recurrence> describe(size_t first, Carries members) {
    Recurrence recurrence{.kind = Recurrence::Kind::Serial,
                          .carries = {loop.carries[first]},
                          .observed = (readBySteps & members) != 0};
    for (const auto [number, carry] : enumerate(loop.carries)) {
      if (!has(members, number))
        recurrence.observed |= (inputs[number] & members) != 0;
      else if (number != first)
        recurrence.carries.push_back(carry);
    }
    SmallPtrSet<Node *, 16> seen;
    for (const Carry &carry : recurrence.carries)
      visitValues(carry.next, seen, [&](const Node *node) {
        return (sources.of(node) & members) != 0 && recurrence.chain.insert(node).second;
      });
    if (any_of(recurrence.chain,
               [](const Node *node) { return !node->isPure() && node->kind != Kind::Carried; }))
      return std::nullopt;
    return recurrence;
  }

  std::optional<Recurrence> classifyFamily(size_t first, Carries family) {
    if (!has(reached[first], first) || (family & readBySteps) != 0)
      return std::nullopt;
    std::optional<Recurrence> joint = describe(first, family);
    if (!joint || (has_single_bit(family) && kindOf(*joint) != Recurrence::Kind::Serial))
      return std::nullopt;
    if (matchExtremum(*joint, graph))
      joint->kind = Recurrence::Kind::Extremum;
    else if (matchLinear(*joint, loop, graph))
      joint->kind = Recurrence::Kind::Linear;
    else
      return std::nullopt;
    return joint;
  }

  Recurrence::Kind kindOf(Recurrence &single) {
    if (single.chain.empty())
      return Recurrence::Kind::Delay;
    if (isFloatInduction(single, loop, mayReassociate))
      return Recurrence::Kind::FloatInduction;
    if (!single.observed && onlySelects(single))
      return Recurrence::Kind::Selection;
    if (!matchReduction(single, mayReassociate, graph)) {
      if (matchBestPath(single, loop, graph))
        return Recurrence::Kind::BestPath;
      return single.observed && matchLinear(single, loop, graph) ? Recurrence::Kind::LinearScan
                                                                 : Recurrence::Kind::Serial;
    }
    if (!single.observed)
      return Recurrence::Kind::Reduction;
    return single.terms.empty() ? Recurrence::Kind::Serial : Recurrence::Kind::Scan;
  }

  const Block &loop;
  bool mayReassociate;
  Graph &graph;
  Sources sources;
  /// For each carry, those that its next value is computed from: in one iteration, and in any number.
  SmallVector<Carries, 4> inputs;
  SmallVector<Carries, 4> reached;
  Carries readBySteps = 0;
};

} // namespace

OrRefusal<SmallVector<Recurrence, 2>> classifyCarries(const Block &loop, bool mayReassociate, Graph &graph) {
  if (loop.carries.size() > mostCarries)
    return refuse("it carries more than " + Twine(mostCarries) + " values from one iteration to the next");
  return Classifier(loop, mayReassociate, graph).run();
}

} // namespace gyre
