#include "recurrence/Algebra.h"

using namespace llvm;

namespace gyre {
namespace {

/// `if (when) carried = value`, where the literals of `when` that do not involve the chain are `eligible`.
struct Assignment {
  Node *value = nullptr;
  /// How `candidate` compares with the best value.
  CmpInst::Predicate better = CmpInst::BAD_ICMP_PREDICATE;
  Node *candidate = nullptr;
  Node *eligible = nullptr;
};

class Matcher {
public:
  Matcher(const Recurrence &recurrence, Graph &graph) : recurrence(recurrence), graph(graph) {}

  /// Follows the selects from `next` that keep `carried` on one side, down to the value assigned.
  std::optional<Assignment> assignmentTo(const Carry &carry) {
    Assignment assignment;
    Node *node = carry.next;
    while (recurrence.chain.contains(node) && node->is(Instruction::Select)) {
      const bool keepsIfFalse = node->operands[2] == carry.value;
      if ((!keepsIfFalse && node->operands[1] != carry.value) ||
          !require(keepsIfFalse ? node->operands[0] : graph.negate(node->operands[0]), assignment))
        return std::nullopt;
      node = node->operands[keepsIfFalse ? 1 : 2];
    }
    assignment.value = node;
    return assignment;
  }

private:
  bool require(Node *condition, Assignment &assignment) {
    for (const auto [test, truth] : conjuncts(condition)) {
      if (!recurrence.chain.contains(test)) {
        assignment.eligible = graph.both(assignment.eligible, truth ? test : graph.negate(test));
        continue;
      }
      if (assignment.candidate || (!test->is(Instruction::ICmp) && !test->is(Instruction::FCmp)))
        return false;
      const bool bestFirst = test->operands[0] == recurrence.carry().value;
      assignment.candidate = test->operands[bestFirst ? 1 : 0];
      assignment.better =
          truth ? test->operation.predicate : CmpInst::getInversePredicate(test->operation.predicate);
      if (bestFirst)
        assignment.better = CmpInst::getSwappedPredicate(assignment.better);
      if (CmpInst::isFPPredicate(assignment.better) && test->operation.flags.fastMath.noNaNs())
        assignment.better = CmpInst::getOrderedPredicate(assignment.better);
      if (test->operands[bestFirst ? 0 : 1] != recurrence.carry().value ||
          recurrence.chain.contains(assignment.candidate))
        return false;
    }
    return true;
  }

  const Recurrence &recurrence;
  Graph &graph;
};

/// Whether the best value's own update agrees with the rule. An integer's may be a minimum or maximum, which
/// cannot tell equal values apart.
bool follows(const Assignment &own, const Assignment &rule, const Node *best) {
  if (own.eligible != rule.eligible)
    return false;
  if (own.candidate)
    return own.value == rule.candidate && own.candidate == rule.candidate && own.better == rule.better;
  return best->type->isIntegerTy() && own.value->isIntrinsic(extremumFor(rule.better)->intrinsic) &&
         is_contained(own.value->operands, best) && is_contained(own.value->operands, rule.candidate);
}

} // namespace

bool matchExtremum(Recurrence &recurrence, Graph &graph) {
  Matcher matcher(recurrence, graph);
  SmallVector<Assignment, 2> assignments;
  for (const Carry &carry : recurrence.carries) {
    const std::optional<Assignment> assignment = matcher.assignmentTo(carry);
    if (!assignment)
      return false;
    assignments.push_back(*assignment);
  }
  const Assignment &rule = assignments.back();
  const Node *best = recurrence.carry().value;
  // A comparison that a NaN passes would let it replace the best value, and the next element replace it.
  if (!rule.candidate || !extremumFor(rule.better) || CmpInst::isUnordered(rule.better) ||
      best->type->isPointerTy() || !follows(assignments.front(), rule, best))
    return false;
  if (any_of(drop_begin(assignments), [&](const Assignment &other) {
        return other.candidate != rule.candidate || other.better != rule.better ||
               other.eligible != rule.eligible || recurrence.chain.contains(other.value);
      }))
    return false;
  recurrence.terms =
      map_to_vector<1>(assignments, [](const Assignment &assignment) { return assignment.value; });
  recurrence.terms.front() = rule.candidate;
  recurrence.better = rule.better;
  recurrence.eligible = rule.eligible;
  recurrence.combiner = extremumFor(rule.better);
  return true;
}

} // namespace gyre
