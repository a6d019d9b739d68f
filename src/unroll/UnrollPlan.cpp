#include "unroll/UnrollPlan.h"

#include "loop/Copying.h"
#include "loop/Profile.h"
#include "loop/RangeFolding.h"
#include "loop/Tidying.h"
#include "support/Check.h"
#include "unroll/Accumulators.h"
#include "unroll/UnrollHints.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

#include <numeric>

using namespace llvm;

namespace gyre {
namespace {

/// In which iterations each exit test can leave, read before the loop is changed.
class ExitSchedule {
public:
  ExitSchedule(const Loop &loop, LoopStandardAnalysisResults &analyses)
      : tests(regularExitTests(loop, analyses.LI, analyses.DT)) {
    for (const ExitTest &test : tests)
      timings[test.block()] = {.exactTrips = analyses.SE.getSmallConstantTripCount(&loop, test.block()),
                               .multiple = analyses.SE.getSmallConstantTripMultiple(&loop, test.block())};
  }

  /// Counted from zero.
  [[nodiscard]] bool staysInIteration(const BasicBlock &exiting, unsigned iteration) const {
    const Timing timing = timings.lookup(&exiting);
    return timing.exactTrips ? iteration + 1 < timing.exactTrips : (iteration + 1) % timing.multiple != 0;
  }

  /// Whether it stays in every iteration that is `copy` modulo `factor`.
  [[nodiscard]] bool staysInCopy(const BasicBlock &exiting, unsigned copy, unsigned factor) const {
    const Timing timing = timings.lookup(&exiting);
    return timing.exactTrips ? (timing.exactTrips - 1) % factor != copy
                             : (copy + 1) % std::gcd(timing.multiple, factor) != 0;
  }

  SmallVector<ExitTest> tests;

private:
  struct Timing {
    /// Zero if unknown.
    unsigned exactTrips = 0;
    unsigned multiple = 1;
  };
  SmallDenseMap<const BasicBlock *, Timing, 4> timings;
};

class Unroller {
public:
  Unroller(LoopStandardAnalysisResults &analyses, const LoopRemarks &remarks)
      : analyses(analyses), remarks(remarks) {}

  /// Peels all iterations but the last, and then takes the backedge away.
  void unrollFully(Loop &loop, unsigned trips) {
    const ExitSchedule schedule(loop, analyses);
    // A loop that runs its maximum or once is decided by its first test.
    const bool firstTestDecides = analyses.SE.isBackedgeTakenCountMaxOrZero(&loop) &&
                                  analyses.SE.getSmallConstantMaxTripCount(&loop) == trips;
    // Each copy is a place of its own in the program, which tells iterations apart as the heart did.
    if (CallBase *heart = getLoopConvergenceHeart(&loop)) {
      heart->replaceAllUsesWith(heart->getConvergenceControlToken());
      heart->eraseFromParent();
    }
    SmallVector<BasicBlock *> blocks = peelIterations(
        loop, trips - 1,
        [&](const BasicBlock &exiting, unsigned copy) {
          return schedule.staysInIteration(exiting, copy) || (firstTestDecides && copy > 0);
        },
        analyses);
    for (const ExitTest &test : schedule.tests)
      if (test.block() != loop.getLoopLatch() && schedule.staysInIteration(*test.block(), trips - 1))
        test.decide(/*leaves=*/false);
    append_range(blocks, blocksInOrder(loop, analyses.LI));
    loop.setLoopID(nullptr);
    Loop *parent = loop.getParentLoop();
    breakLoopBackedge(&loop, analyses.DT, analyses.SE, analyses.LI, nullptr);
    tidyCopies(blocks, analyses);
    // Blocks that led only to the backedge have dropped out of the enclosing loops.
    for (; parent; parent = parent->getParentLoop())
      formDedicatedExitBlocks(parent, &analyses.DT, &analyses.LI, nullptr, /*PreserveLCSSA=*/true);
  }

  void unrollPartly(Loop &loop, unsigned factor) {
    const LoopProfile profile(loop);
    const ExitSchedule schedule(loop, analyses);
    const auto stays = [&](const BasicBlock &exiting, unsigned copy) {
      return schedule.staysInCopy(exiting, copy, factor);
    };
    const bool latchTestsGo = stays(*loop.getLoopLatch(), 0) && !stays(*loop.getLoopLatch(), factor - 1);
    markUnrolled(loop);
    replicate(loop, factor, stays, schedule.tests);
    const unsigned trips = divideCeil(profile.trips().value_or(0), factor);
    if (latchTestsGo)
      profile.reweigh(loop, trips);
    else
      profile.recordTrips(loop, trips);
  }

  void unrollWithRemainder(Loop &loop, const UnrollPlan &plan) {
    const LoopProfile profile(loop);
    const unsigned factor = plan.count;
    const bool remainderFirst = plan.form == UnrollPlan::Form::WithPrologue;
    Value *backedges = emitBackedges(loop, plan);

    // The trip count is backedges + 1, which may wrap to zero. That is harmless modulo a power of two; for
    // any other factor, reduce first.
    IRBuilder<> builder(loop.getLoopPreheader()->getTerminator());
    const auto number = [&](unsigned value) { return ConstantInt::get(backedges->getType(), value); };
    Value *trips = builder.CreateAdd(backedges, number(1), "trips");
    Value *leftover =
        isPowerOf2_32(factor)
            ? builder.CreateAnd(trips, number(factor - 1), "leftover")
            : builder.CreateURem(builder.CreateAdd(builder.CreateURem(backedges, number(factor)), number(1)),
                                 number(factor), "leftover");
    Value *anyLeftover = builder.CreateICmpNE(leftover, number(0), "any.leftover");
    Value *anyGroup = builder.CreateICmpUGE(backedges, number(factor - 1), "any.group");
    const SplitLoop split = splitIterations(
        loop,
        remainderFirst ? Split{.frontTrips = leftover, .frontRuns = anyLeftover, .restRuns = anyGroup}
                       : Split{.frontTrips = builder.CreateSub(trips, leftover),
                               .frontRuns = anyGroup,
                               .restRuns = anyLeftover},
        analyses);
    Loop &main = remainderFirst ? loop : *split.front;
    Loop &remainder = remainderFirst ? *split.front : loop;

    const unsigned usualTrips = profile.trips().value_or(0);
    profile.weigh(*(remainderFirst ? split.frontGuard : split.restGuard), factor - 1, factor);
    profile.weigh(*(remainderFirst ? split.restGuard : split.frontGuard), usualTrips >= factor ? 127 : 1,
                  128);
    markUnrolled(main);
    markRemainder(remainder);

    const BasicBlock *latch = main.getLoopLatch();
    replicate(main, factor, [&](const BasicBlock &exiting, unsigned) { return &exiting == latch; }, {});
    profile.reweigh(main, usualTrips / factor);
    profile.reweigh(remainder, usualTrips % factor);
    // One leftover iteration needs no loop.
    if (plan.unrollsRemainder || factor == 2)
      unrollFully(remainder, factor - 1);
  }

  void peelFirst(Loop &loop, unsigned count) {
    const LoopProfile profile(loop);
    const ExitSchedule schedule(loop, analyses);
    const auto stays = [&](const BasicBlock &exiting, unsigned copy) {
      return schedule.staysInIteration(exiting, copy);
    };
    tidyCopies(peelIterations(loop, count, stays, analyses), analyses);
    markPeeled(loop, count);
    profile.recordTrips(loop, std::max(profile.trips().value_or(0), count) - count);
    simplifyBody(loop);
  }

  /// The front loop runs once for each backedge; the original is left with one iteration.
  void peelLast(Loop &loop, const UnrollPlan &plan) {
    const LoopProfile profile(loop);
    Value *backedges = emitBackedges(loop, plan);
    IRBuilder<> builder(loop.getLoopPreheader()->getTerminator());
    const SplitLoop split = splitIterations(loop,
                                            {.frontTrips = backedges,
                                             .frontRuns = builder.CreateIsNotNull(backedges),
                                             .restRuns = builder.getTrue()},
                                            analyses);
    const unsigned usualTrips = profile.trips().value_or(1);
    profile.weigh(*split.frontGuard, usualTrips > 1 ? 127 : 1, 128);
    profile.reweigh(*split.front, usualTrips - 1);
    markPeeled(*split.front, 1);
    unrollFully(loop, 1);
    simplifyBody(*split.front);
  }

private:
  /// The count is tested before the loop, where the source might have left by another way without ever
  /// looking at it, so it is frozen unless the latch is sure to test it.
  Value *emitBackedges(const Loop &loop, const UnrollPlan &plan) {
    check(plan.backedges.has_value(), "a plan that splits a loop has its count");
    Value *count = Expander(analyses.SE, analyses.DT, analyses.LI).emit(*plan.backedges);
    const bool reachesLatch =
        loop.isInnermost() && loop.getExitingBlock() && analyses.SE.loopHasNoAbnormalExits(&loop);
    if (reachesLatch || isGuaranteedNotToBeUndefOrPoison(count))
      return count;
    return IRBuilder<>(plan.backedges->point).CreateFreeze(count, "backedges");
  }

  void replicate(Loop &loop, unsigned factor, StaysInCopy stays, ArrayRef<ExitTest> originalTests) {
    multiplyDuplicationFactors(loop, factor);
    replicateBody(loop, factor, stays, analyses);
    for (const ExitTest &test : originalTests)
      if (stays(*test.block(), factor - 1))
        test.decide(/*leaves=*/false);
    simplifyBody(loop);
    splitAccumulators(loop, factor, analyses, remarks);
  }

  /// Folds the phis and tests that copying has settled.
  void simplifyBody(Loop &loop) {
    tidyCopies(blocksInOrder(loop, analyses.LI), analyses);
    LoopEdit edit(loop, analyses, remarks);
    foldByRanges(edit);
    analyses.SE.forgetTopmostLoop(&loop);
  }

  LoopStandardAnalysisResults &analyses;
  const LoopRemarks &remarks;
};

} // namespace

StringRef UnrollPlan::name() const {
  switch (form) {
  case Form::Full:
    return "FullyUnrolled";
  case Form::Partial:
    return "PartiallyUnrolled";
  case Form::WithEpilogue:
  case Form::WithPrologue:
    return "RunTimeUnrolled";
  case Form::PeelFirst:
  case Form::PeelLast:
    return "Peeled";
  }
  broken("every form has a name");
}

std::string UnrollPlan::describe() const {
  const std::string iterations = count == 1 ? "1 iteration" : formatv("{0} iterations", count).str();
  switch (form) {
  case Form::Full:
    return formatv("fully unrolled {0}: {1}", iterations, reason);
  case Form::Partial:
    return formatv("unrolled by {0}: {1}", count, reason);
  case Form::WithEpilogue:
    return formatv("unrolled by {0} with an epilogue: {1}", count, reason);
  case Form::WithPrologue:
    return formatv("unrolled by {0} with a prologue: {1}", count, reason);
  case Form::PeelFirst:
    return formatv("peeled {0} from the front: {1}", iterations, reason);
  case Form::PeelLast:
    return formatv("peeled the last iteration: {0}", reason);
  }
  broken("every form has a description");
}

void applyPlan(const UnrollPlan &plan, Loop &loop, LoopStandardAnalysisResults &analyses,
               const LoopRemarks &remarks) {
  Unroller unroller(analyses, remarks);
  switch (plan.form) {
  case UnrollPlan::Form::Full:
    unroller.unrollFully(loop, plan.count);
    break;
  case UnrollPlan::Form::Partial:
    unroller.unrollPartly(loop, plan.count);
    break;
  case UnrollPlan::Form::WithEpilogue:
  case UnrollPlan::Form::WithPrologue:
    unroller.unrollWithRemainder(loop, plan);
    break;
  case UnrollPlan::Form::PeelFirst:
    unroller.peelFirst(loop, plan.count);
    break;
  case UnrollPlan::Form::PeelLast:
    unroller.peelLast(loop, plan);
    break;
  }
}

} // namespace gyre
