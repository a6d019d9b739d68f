#include "recurrence/Recurrence.h"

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

/// Decides whether an update has the form `x ⊕ e`, by showing it for each node of the chain in turn.
class ReductionMatcher {
public:
  explicit ReductionMatcher(Recurrence &recurrence) : recurrence(recurrence) {}

  bool matches(bool mayReassociate) {
    FastMathFlags &allowed = recurrence.fastMath;
    if (recurrence.carry.value->type->isFloatingPointTy())
      allowed.set();
    if (!accumulates(recurrence.carry.next) || !recurrence.combiner)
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
    if (node == recurrence.carry.value || (inChain(node) && !checked.insert(node).second))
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

bool onlySelects(const Recurrence &recurrence) {
  return all_of(recurrence.chain, [&](const Node *node) {
    return node == recurrence.carry.value ||
           (node->is(Instruction::Select) && !recurrence.chain.contains(node->operands[0]));
  });
}

bool isFloatInduction(const Recurrence &recurrence, const Block &loop, bool mayReassociate) {
  const Node *next = recurrence.carry.next;
  if ((!next->is(Instruction::FAdd) && !next->is(Instruction::FSub)) ||
      !(mayReassociate || next->operation.flags.fastMath.allowReassoc()))
    return false;
  const bool swapped = next->is(Instruction::FAdd) && next->operands[1] == recurrence.carry.value;
  return next->operands[swapped ? 1 : 0] == recurrence.carry.value &&
         !loop.contains(next->operands[swapped ? 0 : 1]);
}

/// Whether some carried values are computed from each other, in a cycle of two or more.
bool areCoupled(SmallVector<Carries> inputs) {
  for (const auto [number, own] : enumerate(inputs))
    own &= ~(Carries{1} << number);
  for (const size_t via : seq(inputs.size()))
    for (Carries &own : inputs)
      if ((own >> via & 1) != 0)
        own |= inputs[via];
  return any_of(enumerate(inputs),
                [](const auto &entry) { return (entry.value() >> entry.index() & 1) != 0; });
}

} // namespace

OrRefusal<SmallVector<Recurrence, 2>> classifyCarries(const Block &loop, bool mayReassociate) {
  if (loop.carries.size() > mostCarries)
    return refuse("it carries more than " + Twine(mostCarries) + " values from one iteration to the next");
  Sources sources(loop);
  const SmallVector<Carries> inputs =
      map_to_vector(loop.carries, [&](const Carry &carry) { return sources.of(carry.next); });
  if (areCoupled(inputs))
    return refuse("several values carried between iterations are computed from each other");
  Carries observed = 0;
  for (const Node *step : loop.steps)
    observed |= sources.of(step);
  for (const auto [number, own] : enumerate(inputs))
    observed |= own & ~(Carries{1} << number);

  SmallVector<Recurrence, 2> recurrences;
  for (const size_t number : seq(loop.carries.size())) {
    const Carry &carry = loop.carries[number];
    const Carries self = Carries{1} << number;
    Recurrence recurrence{
        .kind = Recurrence::Kind::Serial, .carry = carry, .observed = (observed & self) != 0};
    SmallPtrSet<Node *, 16> seen;
    visitValues(carry.next, seen, [&](const Node *node) {
      return (sources.of(node) & self) != 0 && recurrence.chain.insert(node).second;
    });
    if (any_of(recurrence.chain, [&](const Node *node) { return !node->isPure() && node != carry.value; }))
      return refuse(
          "a value passes from each iteration to the next through a load, a division or an inner loop");
    if (recurrence.chain.empty())
      recurrence.kind = Recurrence::Kind::Delay;
    else if (isFloatInduction(recurrence, loop, mayReassociate))
      recurrence.kind = Recurrence::Kind::FloatInduction;
    else if (!recurrence.observed && onlySelects(recurrence))
      recurrence.kind = Recurrence::Kind::Selection;
    else if (!recurrence.observed && ReductionMatcher(recurrence).matches(mayReassociate))
      recurrence.kind = Recurrence::Kind::Reduction;
    recurrences.push_back(recurrence);
  }
  return recurrences;
}

} // namespace gyre
