#include "loop/HardwareCount.h"

#include "loop/Counting.h"
#include "support/Options.h"
#include "target/Addressing.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

using namespace llvm;

namespace gyre {
namespace {

cl::opt<bool> forceOption("gyre-hwloop-force", cl::cat(optionCategory()),
                          cl::desc("Form hardware loops without asking the target"));
cl::opt<bool> phiOption("gyre-hwloop-phi", cl::cat(optionCategory()),
                        cl::desc("Keep a hardware loop's counter in a phi"));
cl::opt<bool> nestedOption("gyre-hwloop-nested", cl::cat(optionCategory()),
                           cl::desc("Let hardware loops contain hardware loops"));
cl::opt<bool> guardOption("gyre-hwloop-guard", cl::cat(optionCategory()),
                          cl::desc("Let a hardware loop's start replace its test for a count of zero"));
cl::opt<unsigned> decrementOption("gyre-hwloop-decrement", cl::cat(optionCategory()), cl::value_desc("N"),
                                  cl::desc("Let a hardware loop's counter fall by N in each iteration"));
cl::opt<unsigned> widthOption("gyre-hwloop-width", cl::cat(optionCategory()), cl::value_desc("BITS"),
                              cl::desc("Give a hardware loop's counter this width"));

/// The exits whose tests run exactly once before each backedge, the latest first.
SmallVector<ExitTest> countableExits(const LoopEdit &edit) {
  if (!edit.loop.getLoopLatch())
    return {};
  return to_vector(reverse(regularExitTests(edit.loop, edit.analyses.LI, edit.analyses.DT)));
}

/// The most times that an exit can stay in the loop.
APInt mostStays(const LoopEdit &edit, const ExitTest &exit, const SCEV *stays) {
  ScalarEvolution &evolution = edit.evolution;
  APInt most = evolution.getUnsignedRangeMax(stays);
  if (const auto *bound = dyn_cast<SCEVConstant>(
          evolution.getExitCount(&edit.loop, exit.block(), ScalarEvolution::ConstantMaximum));
      bound && bound->getAPInt().getBitWidth() == most.getBitWidth())
    most = APIntOps::umin(most, bound->getAPInt());
  if (const std::optional<unsigned> bits = countBits(edit, exit); bits && *bits < most.getActiveBits())
    return APInt::getLowBitsSet(most.getBitWidth(), *bits);
  if (most.isAllOnes() && evolution.isLoopEntryGuardedByCond(&edit.loop, ICmpInst::ICMP_NE,
                                                             tripsFrom(stays, stays->getType(), evolution),
                                                             evolution.getZero(stays->getType())))
    --most;
  return most;
}

/// stays + 1. Adding the one before a division or an extension usually cancels a subtraction, and is right
/// unless the sum wraps.
const SCEV *simplestTrips(const SCEV *stays, const APInt &most, Type *type, ScalarEvolution &evolution) {
  const auto *quotient = dyn_cast<SCEVUDivExpr>(stays);
  if (const auto *divisor = quotient ? dyn_cast<SCEVConstant>(quotient->getRHS()) : nullptr;
      divisor && !divisor->isZero() &&
      most.ult(APInt::getAllOnes(most.getBitWidth()).udiv(divisor->getAPInt()) - 1))
    return evolution.getUDivExpr(evolution.getAddExpr(quotient->getLHS(), divisor), divisor);
  return tripsFrom(stays, most.isAllOnes() ? type : stays->getType(), evolution);
}

/// The counter's first value, if it can hold it.
OrRefusal<const SCEV *> startFor(const LoopEdit &edit, const ExitTest &exit, IntegerType *type,
                                 unsigned decrement, bool counterWraps) {
  ScalarEvolution &evolution = edit.evolution;
  const SCEV *stays = evolution.getExitCount(&edit.loop, exit.block());
  if (isa<SCEVCouldNotCompute>(stays) || !evolution.isLoopInvariant(stays, &edit.loop))
    return refuse("its count is not known on entry");
  if (stays->isZero())
    return refuse("it does not repeat");
  const APInt most = mostStays(edit, exit, stays);
  const APInt trips = most.zext(most.getBitWidth() + 64) + 1;
  const APInt needed = counterWraps && decrement == 1 ? most : trips * decrement;
  if (needed.getActiveBits() > type->getBitWidth() || !isUIntN(type->getBitWidth(), decrement))
    return refuse("its count may not fit the counter");

  return evolution.getMulExpr(
      evolution.getTruncateOrZeroExtend(simplestTrips(stays, most, type, evolution), type),
      evolution.getConstant(type, decrement));
}

} // namespace

HardwareOverrides HardwareOverrides::from(StringRef parameters) {
  HardwareOverrides result{forceOption, phiOption, nestedOption, guardOption, decrementOption, widthOption};
  const StringMap<bool *> switches{
      {"force", &result.force}, {"phi", &result.phi}, {"nested", &result.nested}, {"guard", &result.guard}};
  const StringMap<unsigned *> numbers{{"decrement", &result.decrement}, {"width", &result.width}};
  for (const StringRef parameter : split(parameters, ';')) {
    const auto [name, value] = parameter.split('=');
    if (bool *flag = switches.lookup(parameter))
      *flag = true;
    else if (unsigned *number = numbers.lookup(name);
             !parameter.empty() && !(number && to_integer(value, *number)))
      reportFatalUsageError("gyre-hwloop: unknown parameter '" + parameter +
                            "'; it takes force, phi, nested, guard, decrement=N and width=BITS");
  }
  if (result.width > 64)
    reportFatalUsageError("gyre-hwloop: a counter has at most 64 bits");
  return result;
}

OrRefusal<HardwareCount> HardwareCounts::find(const LoopEdit &edit) const {
  Loop &loop = edit.loop;
  LoopStandardAnalysisResults &analyses = edit.analyses;
  if (blocked.contains(&loop))
    return refuse("it contains a hardware loop");
  HardwareLoopInfo target(&loop);
  if (!analyses.TTI.isHardwareLoopProfitable(&loop, edit.evolution, analyses.AC, &analyses.TLI, target) &&
      !overrides.force)
    return refuse("the processor has none that suits it");
  LoopBlocksRPO order(&loop);
  order.perform(&analyses.LI);
  if (containsIrreducibleCFG<const BasicBlock *>(order, analyses.LI))
    return refuse("it contains a cycle with several entries");

  const Function &function = *loop.getHeader()->getParent();
  const unsigned usualWidth = target.CountType ? target.CountType->getBitWidth() : 32;
  IntegerType *type = IntegerType::get(function.getContext(), overrides.width ? overrides.width : usualWidth);
  const auto *usualDecrement = dyn_cast_or_null<ConstantInt>(target.LoopDecrement);
  unsigned decrement = usualDecrement ? usualDecrement->getZExtValue() : 1;
  if (overrides.decrement)
    decrement = overrides.decrement;
  const bool inPhi = overrides.phi || target.CounterInReg;
  const bool mayGuard = overrides.guard || target.PerformEntryTest;
  // A guard would read a full turn of the counter as no iterations.
  const bool counterWraps = !mayGuard && Addressing(function, analyses.TTI).hardwareCounterWraps();

  std::optional<Refusal> firstRefusal;
  for (const ExitTest &exit : countableExits(edit)) {
    if (inPhi && !loop.isLoopLatch(exit.block()))
      break;
    const OrRefusal<const SCEV *> start = startFor(edit, exit, type, decrement, counterWraps);
    if (start)
      return HardwareCount{.exit = exit,
                           .start = *start,
                           .decrement = decrement,
                           .inPhi = inPhi,
                           .mayGuard = mayGuard,
                           .mayNest = overrides.nested || target.IsNestingLegal};
    firstRefusal = firstRefusal.value_or(start.refusal());
  }
  return firstRefusal.value_or(
      refuse(inPhi ? "it is not tested at its end" : "no exit is tested in every iteration"));
}

void HardwareCounts::claim(const Loop &loop, const HardwareCount &count) {
  for (const Loop *outer = loop.getParentLoop(); outer && !count.mayNest; outer = outer->getParentLoop())
    blocked.insert(outer);
}

} // namespace gyre
