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
  ICmpInst::Predicate stays;
};

std::optional<Maximum> asMaximum(Value *bound, const APInt &first) {
  Value *limit = nullptr;
  const APInt *floor = nullptr;
  // The floor is small and not negative, so extending the maximum is extending its operands.
  const auto floorIs = [&](uint64_t below) {
    return floor->isNonNegative() && floor->getActiveBits() < 64 && first == floor->getZExtValue() + below;
  };
  const auto signedMaximum = m_OneUse(m_SMax(m_Value(limit), m_APInt(floor)));
  if (!bound->hasOneUse() || first.isNegative())
    return std::nullopt;
  if (match(bound, m_ZExtOrSelf(m_OneUse(m_UMax(m_Value(limit), m_APInt(floor))))) && floorIs(0))
    return Maximum{limit, ICmpInst::ICMP_ULT};
  if (match(bound, m_ZExtOrSExtOrSelf(signedMaximum)) && floorIs(0))
    return Maximum{limit, ICmpInst::ICMP_SLT};
  // Without nsw the limit may be the largest number, which no counter exceeds.
  if (match(bound, m_NSWAdd(signedMaximum, m_One())) && floorIs(1))
    return Maximum{limit, ICmpInst::ICMP_SLE};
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
  const SCEVAddRecExpr *counter = edit.inductionOf(tested);
  const auto *first =
      counter && counter->getOperand(1)->isOne() ? dyn_cast<SCEVConstant>(counter->getStart()) : nullptr;
  const std::optional<Maximum> maximum =
      first ? asMaximum(compare->getOperand(1), first->getAPInt()) : std::nullopt;
  if (!maximum || !edit.begin("NoMaximum", "tested against the loop's own limit instead of a maximum"))
    return;
  Value *limit =
      edit.extend(maximum->limit, tested->getType(), ICmpInst::isSigned(maximum->stays), exit->branch);
  replaceCondition(*exit, IRBuilder<>(exit->branch).CreateICmp(maximum->stays, tested, limit));
}

} // namespace gyre::reduce
