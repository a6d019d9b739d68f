#include "unroll/Choice.h"

#include "expand/Expander.h"
#include "loop/Copying.h"
#include "loop/Profile.h"
#include "support/Options.h"
#include "unroll/Accumulators.h"
#include "unroll/Body.h"
#include "unroll/PeelGains.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"

using namespace llvm;

namespace gyre {
namespace {

using Form = UnrollPlan::Form;

enum class Remainder { Auto, Epilogue, Prologue };

cl::opt<unsigned> countOption("gyre-unroll-count", cl::cat(optionCategory()), cl::value_desc("N"),
                              cl::desc("Unroll every scalar loop that has no pragma by N"));
cl::opt<bool>
    forceOption("gyre-unroll-force", cl::cat(optionCategory()), cl::init(true),
                cl::desc("Meet a requested count with the exit tests kept if no remainder can be built"));
cl::opt<cl::boolOrDefault> runTimeOption("gyre-unroll-runtime", cl::cat(optionCategory()),
                                         cl::desc("Allow a remainder loop (default: as the target prefers)"));
cl::opt<bool> expensiveCountOption("gyre-unroll-expensive-count", cl::cat(optionCategory()),
                                   cl::desc("Allow a trip count beyond the expansion budget"));
cl::opt<cl::boolOrDefault> multiExitOption("gyre-unroll-multi-exit", cl::cat(optionCategory()),
                                           cl::desc("Allow a remainder for a loop with side exits"));
cl::opt<Remainder>
    remainderOption("gyre-unroll-remainder", cl::cat(optionCategory()), cl::init(Remainder::Auto),
                    cl::desc("Where the leftover iterations run"),
                    cl::values(clEnumValN(Remainder::Auto, "auto", "wherever is cheaper"),
                               clEnumValN(Remainder::Epilogue, "epilogue", "after the loop"),
                               clEnumValN(Remainder::Prologue, "prologue", "before the loop")));
cl::opt<bool> flatRemainderOption("gyre-unroll-flat-remainder", cl::cat(optionCategory()),
                                  cl::desc("Unroll the leftover iterations fully"));
cl::opt<unsigned> sizeLimitOption("gyre-unroll-size-limit", cl::cat(optionCategory()), cl::value_desc("N"),
                                  cl::desc("Let full unrolling and peeling make up to N instructions"));
cl::opt<unsigned> upperBoundOption("gyre-unroll-upper-bound", cl::cat(optionCategory()), cl::init(8),
                                   cl::value_desc("N"),
                                   cl::desc("Fully unroll loops that run at most N times"));
cl::opt<unsigned>
    peelCountOption("gyre-peel-count", cl::cat(optionCategory()), cl::value_desc("N"),
                    cl::desc("Peel N iterations from the front of every loop that has no pragma"));
cl::opt<bool> peelLastOption("gyre-peel-last", cl::cat(optionCategory()),
                             cl::desc("Peel the last iteration of every counted loop that has no pragma"));
cl::opt<unsigned> peelLimitOption("gyre-peel-limit", cl::cat(optionCategory()), cl::init(7),
                                  cl::value_desc("N"),
                                  cl::desc("Peel at most N iterations of a loop unasked"));

/// Even a pragma stops here.
constexpr uint64_t requestedSizeLimit = 16384;
/// Up to this count a loop is too short for vectors of its own; inside another loop, up to the next, the
/// outer loop vectorises better without it.
constexpr unsigned shortTrips = 4;
constexpr unsigned shortInnerTrips = 8;
/// Copies of this size in all are worth even a slight gain.
constexpr uint64_t smallSize = 48;
/// Counting and branching are worth saving when they are at least one part in this many of an iteration.
constexpr unsigned overheadShare = 8;
/// A core that runs out of order hides most of that work. There it is worth a second loop only at this share,
/// and no more copies than these are needed.
constexpr unsigned overheadShareForRemainder = 4;
constexpr unsigned copiesThatSuffice = 4;
/// A profiled loop that usually runs fewer times would spend them in the remainder.
constexpr unsigned fewestTripsForRemainder = 5;

constexpr const char *asked = "as requested";
constexpr const char *overheadMatters = "counting and branching are a large share of it";

bool optionsAsk() { return countOption > 0 || peelCountOption > 0 || peelLastOption; }

/// A vector loop or a remainder is only ever unrolled by a constant count, and counting is slow.
bool isWorthCounting(const Loop &loop, const UnrollHints &hints) {
  const ICmpInst *test = loop.getLatchCmpInst();
  return !hints.noRemainder || hints.requested || !test || isa<Constant>(test->getOperand(1));
}

class Chooser {
public:
  Chooser(Loop &loop, const UnrollHints &hints, const UnrollSetting &setting,
          LoopStandardAnalysisResults &analyses)
      : loop(loop), hints(hints), setting(setting), analyses(analyses), evolution(analyses.SE),
        mostTrips(isWorthCounting(loop, hints) ? evolution.getSmallConstantMaxTripCount(&loop) : 0) {
    // With side exits too, the count is exact enough if one exit's own count is the bound.
    for (const ExitTest &test : regularExitTests(loop, analyses.LI, analyses.DT))
      tripsAreExact |=
          mostTrips != 0 && evolution.getSmallConstantTripCount(&loop, test.block()) == mostTrips;
  }

  OrRefusal<UnrollPlan> choose() {
    OrRefusal<UnrollPlan> plan = hints.requested ? obeyPragma() : chooseUnasked();
    if (plan || hints.requested)
      if (std::optional<Refusal> obstacle = whyNotCopyable(loop))
        return *obstacle;
    return plan;
  }

private:
  [[nodiscard]] bool isLate() const { return setting.step == UnrollStep::Late; }

  const Body &body() {
    if (!measured)
      measured.emplace(loop, analyses);
    return *measured;
  }

  [[nodiscard]] unsigned sizeLimit() const {
    if (sizeLimitOption.getNumOccurrences() > 0)
      return sizeLimitOption;
    return setting.context.speedLevel >= 3 ? 300 : 150;
  }

  OrRefusal<UnrollPlan> obeyPragma() {
    if (hints.count != 0)
      return unrollBy(hints.count, /*mayAddRemainder=*/!hints.noRemainder);
    const bool boundIsUsable = tripsAreExact || (mostTrips != 0 && mostTrips <= upperBoundOption);
    if (boundIsUsable && body().sizeUnrolledBy(mostTrips) <= requestedSizeLimit)
      return UnrollPlan{.form = Form::Full, .count = mostTrips, .reason = asked};
    if (hints.full)
      return refuse(boundIsUsable ? "the copies would be too large" : "its trip count is not a constant");
    // A bare `#pragma unroll` leaves the factor to us.
    unsigned factor = 8;
    while (factor > 2 && body().sizeUnrolledBy(factor) > sizeLimit())
      factor /= 2;
    return unrollBy(factor, /*mayAddRemainder=*/!hints.noRemainder);
  }

  /// Meets a count from a pragma or an option in whichever way is legal.
  OrRefusal<UnrollPlan> unrollBy(unsigned requested, bool mayAddRemainder) {
    const unsigned factor = mostTrips == 0 ? requested : std::min(requested, mostTrips);
    if (body().sizeUnrolledBy(factor) > requestedSizeLimit)
      return refuse("the copies would be too large");
    if (factor == mostTrips)
      return UnrollPlan{.form = Form::Full, .count = factor, .reason = asked};
    if (!isLate())
      return refuse("it waits for the vectoriser");
    const UnrollPlan partial{.form = Form::Partial, .count = factor, .reason = asked};
    if (latchTripMultiple() % factor == 0)
      return partial;
    if (body().convergent)
      return refuse("it makes convergent calls, and the count does not divide its trip count");
    if (tripsAreExact && runTimeOption != cl::BOU_TRUE)
      return partial;
    if (!mayAddRemainder || runTimeOption == cl::BOU_FALSE)
      return forceOption ? OrRefusal(partial) : refuse("a remainder loop is not allowed");
    OrRefusal<UnrollPlan> plan = withRemainder(factor, asked, /*requested=*/true);
    return plan || !forceOption ? plan : partial;
  }

  unsigned latchTripMultiple() {
    BasicBlock *latch = loop.getLoopLatch();
    return loop.isLoopExiting(latch) ? evolution.getSmallConstantTripMultiple(&loop, latch) : 1;
  }

  /// A way to compute the latch's count before the loop.
  OrRefusal<Expansion> planBackedges(bool mayBeExpensive) {
    if (body().convergent)
      return refuse("it makes convergent calls");
    const std::optional<ExitTest> test = exitTestOf(*loop.getLoopLatch(), loop);
    std::optional<Expansion> backedges;
    if (test)
      backedges =
          Expander(evolution, analyses.DT, analyses.LI)
              .plan(evolution.getExitCount(&loop, test->block()), loop.getLoopPreheader()->getTerminator());
    if (!backedges)
      return refuse("its trip count is not known when it starts");
    if (!mayBeExpensive && !expensiveCountOption && !backedges->isCheap(analyses.TTI))
      return refuse("its trip count is expensive to compute");
    return std::move(*backedges);
  }

  /// A side exit that ends in a trap or a deoptimisation is as good as never taken.
  [[nodiscard]] bool sideExitsAreUnlikely() const {
    SmallVector<BasicBlock *> exits;
    loop.getUniqueNonLatchExitBlocks(exits);
    return exits.empty() || (exits.size() == 1 && exits[0]->getPostdominatingDeoptimizeCall());
  }

  OrRefusal<UnrollPlan> withRemainder(unsigned factor, const char *reason, bool requested) {
    const bool mayHaveSideExits =
        multiExitOption == cl::BOU_UNSET
            ? requested || preferences.RuntimeUnrollMultiExit || sideExitsAreUnlikely()
            : multiExitOption == cl::BOU_TRUE;
    if (!loop.getExitingBlock() && !mayHaveSideExits)
      return refuse("it has more than one exit");
    OrRefusal<Expansion> backedges = planBackedges(requested || preferences.AllowExpensiveTripCount);
    if (!backedges)
      return backedges.refusal();
    if (!isUIntN(std::min(backedges->operations[backedges->result].type->getIntegerBitWidth(), 32U), factor))
      return refuse("its counter is narrower than the count");

    // After a prologue the main loop would no longer start from constants.
    const auto startsFromConstant = [&](const PHINode &phi) {
      return isa<ConstantInt>(phi.getIncomingValueForBlock(loop.getLoopPreheader()));
    };
    const bool epilogue = remainderOption == Remainder::Auto
                              ? any_of(loop.getHeader()->phis(), startsFromConstant)
                              : remainderOption == Remainder::Epilogue;
    return UnrollPlan{.form = epilogue ? Form::WithEpilogue : Form::WithPrologue,
                      .count = factor,
                      .reason = reason,
                      .backedges = std::move(*backedges),
                      .unrollsRemainder = flatRemainderOption || preferences.UnrollRemainder};
  }

  OrRefusal<UnrollPlan> peelLast(const char *reason, bool mayBeExpensive) {
    OrRefusal<Expansion> backedges = planBackedges(mayBeExpensive);
    if (!backedges)
      return backedges.refusal();
    return UnrollPlan{
        .form = Form::PeelLast, .count = 1, .reason = reason, .backedges = std::move(*backedges)};
  }

  OrRefusal<UnrollPlan> obeyOptions() {
    if (countOption > 1 && peelCountOption == 0 && !peelLastOption)
      return unrollBy(countOption, /*mayAddRemainder=*/true);
    if (body().sizeUnrolledBy(peelCountOption + 1) > requestedSizeLimit)
      return refuse("the copies would be too large");
    if (peelLastOption)
      return peelLast(asked, /*mayBeExpensive=*/true);
    if (peelCountOption == 0 || body().convergent)
      return refuse(body().convergent ? "it makes convergent calls" : "a count of 1 was requested");
    return UnrollPlan{.form = Form::PeelFirst, .count = peelCountOption, .reason = asked};
  }

  OrRefusal<UnrollPlan> chooseUnasked() {
    if (isLate() && !hints.noRemainder && optionsAsk())
      return obeyOptions();
    if (std::optional<UnrollPlan> full = chooseFull())
      return std::move(*full);
    if (setting.favoursSize)
      return refuse("small code matters more here");
    if (!loop.isInnermost())
      return refuse("it holds another loop");
    if (hints.noRemainder)
      return refuse("it is a vector loop or a remainder");
    if (std::optional<UnrollPlan> peel = choosePeeling())
      return std::move(*peel);
    if (!isLate())
      return refuse("it waits for the vectoriser");
    return choosePartial();
  }

  /// Whether the nest stage does better without this loop than with it.
  [[nodiscard]] bool isTooShortForVectors(const Folding &folding) const {
    // A search needs twice the length to pay for its vectors' set-up.
    const unsigned scale = loop.getExitingBlock() ? 1 : 2;
    const bool shortInner =
        !loop.isOutermost() && mostTrips <= scale * shortInnerTrips && folding.size <= scale * smallSize;
    return setting.step == UnrollStep::Early && tripsAreExact && (mostTrips <= shortTrips || shortInner);
  }

  std::optional<UnrollPlan> chooseFull() {
    const auto full = [&](const char *reason) {
      return UnrollPlan{.form = Form::Full, .count = mostTrips, .reason = reason};
    };
    const bool beforeNest = setting.step == UnrollStep::Early && setting.context.vectorizerFollows;
    if (mostTrips == 1)
      return full("it never repeats");
    // An upper bound keeps its tests, and may yet turn into an exact count when the function is inlined.
    const bool boundIsUsable = mostTrips != 0 && mostTrips <= upperBoundOption && !hints.noRemainder &&
                               (isLate() || evolution.isBackedgeTakenCountMaxOrZero(&loop));
    if (!tripsAreExact && !boundIsUsable)
      return std::nullopt;
    const uint64_t limit = setting.favoursSize ? body().size : sizeLimit();
    const std::optional<Folding> folding = foldIterations(loop, mostTrips, body(), limit, analyses);
    if (!folding || (setting.step == UnrollStep::Early && body().awaitsInlining))
      return std::nullopt;
    if (folding->size <= body().size)
      return full("the copies are no larger than the loop");
    if (body().isMostlyCalls())
      return std::nullopt;
    if (folding->freesLocalArray)
      return full("a local array becomes registers");
    // Arithmetic on the counter becomes a vector of constants just as well.
    const bool suitsVectors =
        beforeNest && mostTrips >= 2 * shortInnerTrips && loop.getNumBlocks() == 1 && !folding->foldsLoads;
    if (folding->fixesInnerCount ||
        (folding->folded > 0 && 4 * folding->folded >= folding->size && !suitsVectors))
      return full("constants fold");
    // What remains gains less, and so may grow less. Copies that all keep their tests gain least.
    if (!loop.isInnermost() || folding->size > (tripsAreExact ? limit / 2 : smallSize))
      return std::nullopt;
    if (isTooShortForVectors(*folding))
      return full("it is too short to vectorise by itself");
    if (!beforeNest && (overheadIsLarge() || ignoreCost()))
      return full(overheadMatters);
    return std::nullopt;
  }

  bool overheadIsLarge() { return body().overhead * overheadShare >= body().size; }

  std::optional<UnrollPlan> choosePeeling() {
    if (setting.step == UnrollStep::Full || hints.peeled >= peelLimitOption)
      return std::nullopt;
    unsigned limit = peelLimitOption - hints.peeled;
    if (mostTrips != 0)
      limit = std::min(limit, mostTrips - 1);
    const auto affords = [&](unsigned count) {
      return uint64_t{body().size} * (count + 1) <= sizeLimit() && !body().convergent &&
             !body().isMostlyCalls();
    };
    PeelGain gain = gainFromPeelingFirst(loop, limit, analyses);
    if (gain.count == 0 && isLate() && hints.peeled == 0 && loop.getHeader()->getParent()->hasProfileData())
      if (const unsigned usual = LoopProfile(loop).trips().value_or(0); usual <= limit)
        gain = {.count = usual, .reason = "the profile shows that it seldom runs longer"};
    if (gain.count != 0 && affords(gain.count))
      return UnrollPlan{.form = Form::PeelFirst, .count = gain.count, .reason = gain.reason};
    if (limit != 0 && gainsFromPeelingLast(loop, analyses) && affords(1))
      if (OrRefusal<UnrollPlan> plan =
              peelLast("a test then always goes the same way", /*mayBeExpensive=*/false))
        return std::move(*plan);
    return std::nullopt;
  }

  /// The target knows how large a loop its front end replays best, and whether unrolling pays at all.
  void askTarget() {
    preferences.Threshold = sizeLimit();
    preferences.PartialThreshold = 150;
    preferences.DefaultUnrollRuntimeCount = 8;
    preferences.MaxCount = preferences.FullUnrollMaxCount = std::numeric_limits<unsigned>::max();
    preferences.AllowRemainder = true;
    analyses.TTI.getUnrollingPreferences(&loop, evolution, preferences, nullptr);
    if (runTimeOption != cl::BOU_UNSET)
      preferences.Runtime = runTimeOption == cl::BOU_TRUE;
    if (ignoreCost()) {
      preferences.Partial = preferences.RuntimeUnrollMultiExit = preferences.AllowExpensiveTripCount = true;
      preferences.Runtime = runTimeOption != cl::BOU_FALSE;
      preferences.PartialThreshold = std::max(preferences.PartialThreshold, sizeLimit());
    }
  }

  OrRefusal<UnrollPlan> choosePartial() {
    askTarget();
    if (body().isMostlyCalls())
      return refuse("it is mostly calls");
    if (!preferences.Partial && !preferences.Runtime)
      return refuse("unrolling such a loop does not pay on this processor");
    const bool splitsChain = hasSplittableAccumulator(loop, analyses.TTI);
    if (!splitsChain && !overheadIsLarge() && !ignoreCost())
      return refuse("counting and branching are a small share of it");
    const char *reason = splitsChain ? "a chain of slow operations splits" : overheadMatters;

    unsigned most = std::min(preferences.DefaultUnrollRuntimeCount, preferences.MaxCount);
    while (most > 1 &&
           (body().sizeUnrolledBy(most) > preferences.PartialThreshold || (mostTrips && most >= mostTrips)))
      --most;
    if (most < 2)
      return refuse("two copies would be too large");
    // A divisor of the trip count needs no remainder, which makes up for a smaller factor.
    const unsigned multiple = latchTripMultiple();
    for (unsigned factor = most; preferences.Partial && factor > 1 && 2 * factor >= bit_floor(most); --factor)
      if (multiple % factor == 0)
        return UnrollPlan{.form = Form::Partial, .count = factor, .reason = reason};

    if (!preferences.Runtime)
      return refuse("a remainder loop is not allowed");
    if ((mostTrips != 0 && mostTrips <= upperBoundOption) ||
        LoopProfile(loop).trips().value_or(fewestTripsForRemainder) < fewestTripsForRemainder)
      return refuse("it runs too few times");
    // The targets that ask for a flat remainder are those that issue in order.
    if (!splitsChain && !preferences.UnrollRemainder && !ignoreCost()) {
      if (body().overhead * overheadShareForRemainder < body().size)
        return refuse("the gain is not worth a remainder loop");
      most = std::min(most, copiesThatSuffice);
    }
    return withRemainder(bit_floor(most), reason, /*requested=*/false);
  }

  Loop &loop;
  const UnrollHints &hints;
  const UnrollSetting &setting;
  LoopStandardAnalysisResults &analyses;
  ScalarEvolution &evolution;
  /// The loop runs at most this often; zero if no small bound is known.
  unsigned mostTrips;
  bool tripsAreExact = false;
  std::optional<Body> measured;
  TargetTransformInfo::UnrollingPreferences preferences{};
};

} // namespace

OrRefusal<UnrollPlan> chooseUnrolling(Loop &loop, const UnrollHints &hints, const UnrollSetting &setting,
                                      LoopStandardAnalysisResults &analyses) {
  if (!loop.isLoopSimplifyForm())
    return *whyNotCopyable(loop);
  return Chooser(loop, hints, setting, analyses).choose();
}

bool yieldsToPipelining(const OrRefusal<UnrollPlan> &plan, const UnrollHints &hints,
                        const UnrollSetting &setting) {
  return setting.step == UnrollStep::Late && setting.context.pipelinerFollows && !setting.favoursSize &&
         !hints.requested && !optionsAsk() &&
         (!plan || is_contained({Form::Partial, Form::WithEpilogue, Form::WithPrologue}, plan->form));
}

} // namespace gyre
