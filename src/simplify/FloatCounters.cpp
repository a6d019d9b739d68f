#include "simplify/Transforms.h"

#include "loop/Exits.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gyre {
namespace {

/// The constant as an integer of at most 31 bits. Negative zero is none: it would come back positive.
std::optional<int64_t> smallInteger(Value *value) {
  const APFloat *constant = nullptr;
  APSInt integer(31, /*isUnsigned=*/false);
  bool exact = false;
  if (!match(value, m_APFloat(constant)) || constant->isNegZero() ||
      constant->convertToInteger(integer, APFloat::rmTowardZero, &exact) != APFloat::opOK)
    return std::nullopt;
  return integer.getExtValue();
}

/// Without NaNs, ordered and unordered tests agree.
std::optional<ICmpInst::Predicate> integerPredicate(FCmpInst::Predicate predicate) {
  switch (FCmpInst::getOrderedPredicate(predicate)) {
  case FCmpInst::FCMP_OEQ:
    return ICmpInst::ICMP_EQ;
  case FCmpInst::FCMP_ONE:
    return ICmpInst::ICMP_NE;
  case FCmpInst::FCMP_OLT:
    return ICmpInst::ICMP_SLT;
  case FCmpInst::FCMP_OLE:
    return ICmpInst::ICMP_SLE;
  case FCmpInst::FCMP_OGT:
    return ICmpInst::ICMP_SGT;
  case FCmpInst::FCMP_OGE:
    return ICmpInst::ICMP_SGE;
  default:
    return std::nullopt;
  }
}

/// Whether a counter that stays while `next stays limit` moves towards the limit and stops there.
bool stopsAtLimit(int64_t start, int64_t step, int64_t limit, ICmpInst::Predicate stays) {
  if (step == 0)
    return false;
  if (stays == ICmpInst::ICMP_NE)
    return (limit - start) % step == 0 && (limit - start) / step > 0;
  return step > 0 ? ICmpInst::isLT(stays) || ICmpInst::isLE(stays)
                  : ICmpInst::isGT(stays) || ICmpInst::isGE(stays);
}

/// x = phi [start, next];  next = x + step;  the latch compares next with limit.
void convert(PHINode &phi, const ExitTest &test, LoopEdit &edit) {
  BasicBlock *preheader = edit.loop.getLoopPreheader();
  Value *next = phi.getIncomingValueForBlock(test.block());
  Value *stepValue = nullptr;
  Value *limitValue = nullptr;
  CmpPredicate floatPredicate;
  if (!match(next, m_FAdd(m_Specific(&phi), m_Value(stepValue))) ||
      !match(test.branch->getCondition(), m_FCmp(floatPredicate, m_Specific(next), m_Value(limitValue))))
    return;
  const auto start = smallInteger(phi.getIncomingValueForBlock(preheader));
  const auto step = smallInteger(stepValue);
  const auto limit = smallInteger(limitValue);
  const auto predicate = integerPredicate(floatPredicate);
  if (!start || !step || !limit || !predicate ||
      !stopsAtLimit(*start, *step, *limit,
                    test.leavesIfTrue ? ICmpInst::getInversePredicate(*predicate) : *predicate))
    return;
  // No value is further from zero than this. Integers are exact up to 2^precision.
  const int64_t reach = std::max(std::abs(*start), std::abs(*limit)) + std::abs(*step);
  const int precision = phi.getType()->getFPMantissaWidth();
  if (precision < 0 || reach > int64_t{1} << std::min(precision, 30) ||
      !edit.begin("FloatCounter", "counted with an integer in place of a floating-point number"))
    return;

  IRBuilder<> builder(&phi);
  const auto integer = [&](int64_t value) { return ConstantInt::getSigned(builder.getInt32Ty(), value); };
  PHINode *counter = builder.CreatePHI(builder.getInt32Ty(), 2, phi.getName() + ".int");
  builder.SetInsertPoint(cast<Instruction>(next));
  Value *increment = builder.CreateNSWAdd(counter, integer(*step));
  counter->addIncoming(integer(*start), preheader);
  counter->addIncoming(increment, test.block());
  builder.SetInsertPoint(test.branch);
  edit.release(test.branch->getCondition());
  test.branch->setCondition(builder.CreateICmp(*predicate, increment, integer(*limit)));
  builder.SetInsertPoint(edit.loop.getHeader()->getFirstInsertionPt());
  Value *asFloat = builder.CreateSIToFP(counter, phi.getType());
  edit.replace(phi, asFloat);
  edit.release(asFloat);
  edit.evolution.forgetTopmostLoop(&edit.loop);
}

} // namespace

void convertFloatCounters(LoopEdit &edit) {
  const std::optional<ExitTest> test = exitTestOf(*edit.loop.getLoopLatch(), edit.loop);
  if (!test || !isa<FCmpInst>(test->branch->getCondition()) ||
      edit.loop.getHeader()->getTerminator()->isEHPad())
    return;
  for (PHINode &phi : edit.loop.getHeader()->phis())
    if (phi.getType()->isFloatingPointTy())
      convert(phi, *test, edit);
  edit.sweep();
}

} // namespace gyre
