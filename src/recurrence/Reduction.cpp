#include "recurrence/Algebra.h"

#include "nest/Rewrite.h"

using namespace llvm;

namespace gyre {
namespace {

/// The minimum or maximum that `a < b ? a : b` and its variants compute, or null.
const Combiner *extremumOf(const Node &select) {
  const Node *compare = select.operands[0];
  if ((!compare->is(Instruction::ICmp) && !compare->is(Instruction::FCmp)) || select.type->isPointerTy())
    return nullptr;
  CmpInst::Predicate predicate = compare->operation.predicate;
  if (compare->operands[0] == select.operands[2] && compare->operands[1] == select.operands[1])
    predicate = CmpInst::getSwappedPredicate(predicate);
  else if (compare->operands[0] != select.operands[1] || compare->operands[1] != select.operands[2])
    return nullptr;
  return extremumFor(predicate);
}

/// Decides whether an update has the form `x ⊕ e`, by showing it for each node of the chain in turn.
class ReductionMatcher {
public:
  explicit ReductionMatcher(Recurrence &recurrence) : recurrence(recurrence) {}

  bool matches(bool mayReassociate) {
    FastMathFlags &allowed = recurrence.fastMath;
    if (recurrence.carry().value->type->isFloatingPointTy())
      allowed.set();
    if (!accumulates(recurrence.carry().next) || !recurrence.combiner)
      return false;
    if (recurrence.combiner->needs == Combiner::Needs::NoNaNsOrSignedZeros)
      return allowed.noNaNs() && allowed.noSignedZeros();
    if (recurrence.combiner->needs == Combiner::Needs::Nothing)
      return true;
    const bool reorders = allowed.allowReassoc() || mayReassociate;
    // Another order may overflow where the source's does not.
    allowed.setAllowReassoc();
    allowed.setNoNaNs(false);
    allowed.setNoInfs(false);
    return reorders;
  }

private:
  [[nodiscard]] bool inChain(const Node *node) const { return recurrence.chain.contains(node); }

  /// `node` joins `total`, which is in the chain, with terms that are not.
  bool joins(const Combiner *with, const Node &node, const Node *total, ArrayRef<const Node *> terms,
             FastMathFlags more = {}) {
    more |= node.operation.flags.fastMath;
    recurrence.fastMath &= more;
    const bool consistent = with && (!recurrence.combiner || recurrence.combiner == with);
    recurrence.combiner = with;
    return consistent && none_of(terms, [&](const Node *term) { return inChain(term); }) &&
           accumulates(total);
  }

  bool joinsEitherWay(const Combiner *with, const Node &node, const Node *a, const Node *b,
                      FastMathFlags more = {}) {
    return inChain(a) ? joins(with, node, a, {b}, more) : joins(with, node, b, {a}, more);
  }

  bool choiceAccumulates(const Node &select) {
    Node *condition = select.operands[0];
    Node *ifTrue = select.operands[1];
    Node *ifFalse = select.operands[2];
    if (select.bits() == 1 && isFalse(ifFalse))
      return joinsEitherWay(Combiner::find(Instruction::And), select, condition, ifTrue);
    if (select.bits() == 1 && !simplifyMask(ifTrue))
      return joinsEitherWay(Combiner::find(Instruction::Or), select, condition, ifFalse);
    if (!inChain(condition))
      return accumulates(ifTrue) && accumulates(ifFalse);
    FastMathFlags fromCompare;
    fromCompare.setNoNaNs(condition->operation.flags.fastMath.noNaNs());
    return joinsEitherWay(extremumOf(select), select, ifTrue, ifFalse, fromCompare);
  }

  bool accumulates(const Node *node) {
    if (node == recurrence.carry().value || (inChain(node) && !checked.insert(node).second))
      return true;
    if (!inChain(node) || node->kind != Kind::Op)
      return false;
    const ArrayRef<Node *> operands = node->operands;
    if (node->is(Instruction::Select))
      return choiceAccumulates(*node);
    if (node->is(Instruction::Sub) || node->is(Instruction::FSub))
      return joins(Combiner::find(node->is(Instruction::Sub) ? Instruction::Add : Instruction::FAdd), *node,
                   operands[0], {operands[1]});
    if (node->isIntrinsic(Intrinsic::fmuladd) || node->isIntrinsic(Intrinsic::fma))
      return joins(Combiner::find(Instruction::FAdd), *node, operands[2], {operands[0], operands[1]});
    const Combiner *own = Combiner::find(node->operation.opcode, node->operation.intrinsic);
    return own && joinsEitherWay(own, *node, operands[0], operands[1]);
  }

  Recurrence &recurrence;
  SmallPtrSet<const Node *, 8> checked;
};

} // namespace

const Combiner *extremumFor(CmpInst::Predicate predicate) {
  const auto of = [](Intrinsic::ID intrinsic) { return Combiner::find(Instruction::Call, intrinsic); };
  switch (CmpInst::getStrictPredicate(
      CmpInst::isFPPredicate(predicate) ? CmpInst::getOrderedPredicate(predicate) : predicate)) {
  case CmpInst::ICMP_SLT:
    return of(Intrinsic::smin);
  case CmpInst::ICMP_SGT:
    return of(Intrinsic::smax);
  case CmpInst::ICMP_ULT:
    return of(Intrinsic::umin);
  case CmpInst::ICMP_UGT:
    return of(Intrinsic::umax);
  case CmpInst::FCMP_OLT:
    return of(Intrinsic::minnum);
  case CmpInst::FCMP_OGT:
    return of(Intrinsic::maxnum);
  default:
    return nullptr;
  }
}

Node *updateFrom(Node *start, Node *node, const Recurrence &recurrence, Graph &graph) {
  Substitution map(graph, [&](Node *value) -> Node * {
    if (!recurrence.chain.contains(value))
      return value;
    if (value->kind != Kind::Op)
      return value->kind == Kind::Carried ? start : nullptr;
    Operation operation = value->operation;
    operation.flags = {};
    return graph.op(operation, value->type, map(value->operands), value->origin);
  });
  return map(node);
}

std::pair<Node *, Node *> conditionalTerm(Node *term, Graph &graph) {
  Node *condition = nullptr;
  while (term->is(Instruction::Select) && (isFalse(term->operands[1]) || isFalse(term->operands[2]))) {
    const bool negated = isFalse(term->operands[1]);
    condition = graph.both(condition, graph.holds({term->operands[0], !negated}));
    term = term->operands[negated ? 2 : 1];
  }
  return {condition, term};
}

bool matchReduction(Recurrence &recurrence, bool mayReassociate, Graph &graph) {
  if (!ReductionMatcher(recurrence).matches(mayReassociate))
    return false;
  Type *type = recurrence.carry().value->type;
  if (type->isIntegerTy() && !type->isIntegerTy(1))
    recurrence.terms = {
        updateFrom(recurrence.combiner->identity(graph, type), recurrence.carry().next, recurrence, graph)};
  return true;
}

} // namespace gyre
