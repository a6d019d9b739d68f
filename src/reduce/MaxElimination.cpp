#include "reduce/MaxElimination.h"

#include "loop/Counting.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gyre::reduce {
namespace {

/// A bound that equals max(limit, first), or max(limit + 1, first) if the predicate admits equality.
struct Maximum {
  Value *limit;
  uint64_t first;
  ICmpInst::Predicate stays;
};

std::optional<Maximum> asMaximum(Value *bound) {
  Value *limit = nullptr;
  const APInt *floor = nullptr;
  // The floor is small and not negative, so extending the maximum is extending its operands.
  const auto withFloor = [&](uint64_t above, ICmpInst::Predicate stays) -> std::optional<Maximum> {
    if (floor->isNegative() || floor->isMaxSignedValue() || floor->getActiveBits() > 32)
      return std::nullopt;
    return Maximum{limit, floor->getZExtValue() + above, stays};
  };
  const auto signedMaximum = m_OneUse(m_SMax(m_Value(limit), m_APInt(floor)));
  if (!bound->hasOneUse())
    return std::nullopt;
  if (match(bound, m_ZExtOrSelf(m_OneUse(m_UMax(m_Value(limit), m_APInt(floor))))))
    return withFloor(0, ICmpInst::ICMP_ULT);
  if (match(bound, m_ZExtOrSExtOrSelf(signedMaximum)))
    return withFloor(0, ICmpInst::ICMP_SLT);
  // Without nsw the limit may be the largest number, which no counter exceeds.
  if (match(bound, m_NSWAdd(signedMaximum, m_One())))
    return withFloor(1, ICmpInst::ICMP_SLE);
  return std::nullopt;
}

} // namespace

void eliminateMaximum(LoopEdit &edit) {
  const std::optional<ExitTest> exit = exitTestOf(*edit.loop.getLoopLatch(), edit.loop);
  auto *compare = exit ? dyn_cast<ICmpInst>(exit->branch->getCondition()) : nullptr;
  if (!compare || !compare->isEquality() || !compare->hasOneUse() ||
      exit->leavesIfTrue != compare->isTrueWhenEqual() ||
      !edit.loop.isLoopInvariant(compare->getOperand(1)) || !isa<Instruction>(compare->getOperand(1)))
    return;
  Value *tested = compare->getOperand(0);
  const std::optional<Maximum> maximum = asMaximum(compare->getOperand(1));
  const SCEVAddRecExpr *counter = maximum ? edit.inductionOf(tested) : nullptr;
  if (!counter || !counter->getOperand(1)->isOne() ||
      counter->getStart() != edit.evolution.getConstant(tested->getType(), maximum->first) ||
      !edit.begin("NoMaximum", "tested against the loop's own limit instead of a maximum"))
    return;
  Value *limit =
      edit.extend(maximum->limit, tested->getType(), ICmpInst::isSigned(maximum->stays), exit->branch);
  replaceCondition(*exit, IRBuilder<>(exit->branch).CreateICmp(maximum->stays, tested, limit));
}

} // namespace gyre::reduce
