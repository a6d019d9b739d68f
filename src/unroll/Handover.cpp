#include "unroll/Handover.h"

#include "expand/Expander.h"
#include "loop/Copying.h"
#include "loop/PipelineHints.h"
#include "loop/Profile.h"
#include "support/Options.h"
#include "target/InOrder.h"
#include "unroll/Body.h"
#include "unroll/UnrollHints.h"
#include "unroll/UnrollPlan.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace gyre {
namespace {

cl::opt<unsigned> sizeOption("gyre-pipeline-size", cl::cat(optionCategory()), cl::init(56),
                             cl::value_desc("N"),
                             cl::desc("Unroll a loop for pipelining up to N instructions"));

constexpr unsigned largestBody = 100;
constexpr unsigned mostCopies = 8;
/// An inner loop is often short, and would spend its time in the remainder.
constexpr unsigned mostInnerCopies = 4;
/// With fewer trips after unrolling, the kernel is hardly reached.
constexpr unsigned fewestTrips = 3;

bool isPlain(const Instruction &instruction) {
  return !instruction.isVolatile() && !instruction.isAtomic() && !instruction.getType()->isScalableTy() &&
         (instruction.isTerminator() || isGuaranteedToTransferExecutionToSuccessor(&instruction));
}

} // namespace

std::string Handover::describe() const {
  const size_t tests = test.pairs.size();
  return formatv("{0}{1}: it is left to the pipeline stage",
                 factor == 1 ? "copied" : formatv("unrolled by {0}", factor).str(),
                 tests == 0 ? ""
                            : formatv(" behind {0} overlap test{1}", tests, tests == 1 ? "" : "s").str());
}

std::optional<Handover> planHandover(Loop &loop, LoopStandardAnalysisResults &analyses) {
  BasicBlock &block = *loop.getHeader();
  const PipelineHints hints(loop);
  const bool isWanted = hints.interval != 0 || pipeliningIsForced()
                            ? hasPipelining(block.getModule()->getTargetTriple())
                            : repaysLargerLoops(*block.getParent(), hints.holdsVectors);
  if (!isWanted || hints.disabled || hints.isRemainder || loop.getNumBlocks() != 1 ||
      !loop.isLoopSimplifyForm() || !exitTestOf(block, loop) || !all_of(block, isPlain) ||
      whyNotCopyable(loop))
    return std::nullopt;
  const Body body(loop, analyses);
  unsigned trips = LoopProfile(loop).trips().value_or(std::numeric_limits<unsigned>::max());
  if (const unsigned most = analyses.SE.getSmallConstantMaxTripCount(&loop))
    trips = std::min(trips, most);
  if (body.calls > 0 || body.convergent || body.size > largestBody || trips < fewestTrips)
    return std::nullopt;
  const SCEV *count = analyses.SE.getBackedgeTakenCount(&loop);
  std::optional<Expansion> backedges =
      Expander(analyses.SE, analyses.DT, analyses.LI).plan(count, loop.getLoopPreheader()->getTerminator());
  if (!backedges || count->getType()->getIntegerBitWidth() < 8)
    return std::nullopt;

  const unsigned copies = loop.isOutermost() ? mostCopies : mostInnerCopies;
  // A requested interval is that of one iteration of the source.
  unsigned factor = hints.interval != 0 ? 1 : copies;
  while (factor > 1 && (body.sizeUnrolledBy(factor) > sizeOption || trips / factor < fewestTrips))
    factor /= 2;
  return Handover{factor, planRangeTest(loop, count, analyses), std::move(*backedges)};
}

void applyHandover(const Handover &handover, Loop &loop, LoopStandardAnalysisResults &analyses,
                   const LoopRemarks &remarks) {
  const LoopProfile profile(loop);
  Value *backedges = Expander(analyses.SE, analyses.DT, analyses.LI).emit(handover.backedges);
  Value *apart = emitRangeTest(handover.test, loop, analyses);

  // A trip count that wraps to zero gives no group, and the remainder runs it all.
  IRBuilder<> builder(loop.getLoopPreheader()->getTerminator());
  Value *trips = builder.CreateAdd(backedges, ConstantInt::get(backedges->getType(), 1), "trips");
  Value *grouped = builder.CreateAnd(
      trips, ConstantInt::getSigned(trips->getType(), -int64_t{handover.factor}), "grouped");
  const Split split{.frontTrips = grouped,
                    .frontRuns = builder.CreateAnd(builder.CreateIsNotNull(grouped), apart),
                    .restRuns = builder.CreateICmpNE(grouped, trips)};
  SplitLoop loops{};
  copyWithScopes(handover.test, [&] {
    loops = splitIterations(loop, split, analyses);
    return loops.front->getLoopPreheader();
  });
  profile.weigh(*loops.frontGuard, 127, 128);
  profile.weigh(*loops.restGuard, handover.factor - 1, handover.factor);
  profile.reweigh(loop, profile.trips().value_or(0) % handover.factor);
  markRemainder(loop);
  markLeftOver(loop);
  if (handover.factor > 1)
    applyPlan({.form = UnrollPlan::Form::Partial, .count = handover.factor, .reason = ""}, *loops.front,
              analyses, remarks);
  else
    markUnrolled(*loops.front);
}

} // namespace gyre
