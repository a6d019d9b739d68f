#include "pipeline/Profit.h"

#include "loop/SizePreference.h"
#include "pipeline/Baseline.h"
#include "pipeline/Bounds.h"
#include "pipeline/Scheduler.h"
#include "target/InOrder.h"

#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr int mostInstructions = 128;
constexpr int longestInterval = 1000;
/// LLVM's schedulers must also mind flags and registers, and are taken to lose one cycle in this many to
/// that.
constexpr int listLoss = 8;
/// A loop that leaves more often than once in this many trips hardly reaches its kernel.
constexpr unsigned fewestTrips = 4;

/// Small processors stall little, and later passes save them cycles by merges that a kernel forgoes.
int longestWorthwhile(const BlockLoop &loop, int listed, int before) {
  return repaysLargerLoops(loop.function().getFunction(), /*ofVectors=*/false) ? before - 1 : 2 * listed / 3;
}

/// The graph with the moves that every schedule needs, or with more if a shorter interval pays for them.
void addWorthwhileMoves(Graph &graph, int wanted, MemoryOrder &memory, Moves &moves) {
  const int plain = shortestInterval(graph, wanted);
  if (plain == wanted)
    return;
  const Processor &processor = *graph.processor;
  graph = moves.prepare(wanted, processor, memory);
  if (shortestInterval(graph, wanted) >= plain)
    graph = moves.prepare(longestInterval, processor, memory);
}

} // namespace

std::string Pipeline::describe() const {
  const int stages = schedule.stages();
  return formatv("{0} at an interval of {1} cycles (lower bound {2}, about {3} before)",
                 stages == 1 ? "reordered in 1 stage" : formatv("pipelined in {0} stages", stages).str(),
                 schedule.interval, bound, before);
}

std::optional<Refusal> whyNotWorthTrying(const MachineBasicBlock &body, const PipelineHints &hints,
                                         unsigned speedLevel) {
  const Function &function = body.getParent()->getFunction();
  if (!issuesInOrder(body.getParent()->getSubtarget()))
    return refuse("the processor is not known to issue in order");
  if (speedLevel < 2 || favoursSize(function))
    return refuse("small code matters more here");
  if (any_of(body, needsSetUp))
    return refuse("the model does not cover its vector instructions");
  if (hints.isRemainder && !hints.isInnerTail)
    return refuse("it is a remainder");
  if (body.getSuccProbability(find(body.successors(), &body)).getCompl() > BranchProbability(1, fewestTrips))
    return refuse("it runs too few times");
  return std::nullopt;
}

OrRefusal<Pipeline> choosePipeline(const BlockLoop &loop, const PipelineHints &hints, MemoryOrder &memory,
                                   const Processor &processor, ArrayRef<Register> liveThrough, Moves &moves) {
  if (count_if(*loop.body, [](const MachineInstr &each) { return !each.isTransient(); }) > mostInstructions)
    return refuse("it has more than " + Twine(mostInstructions) + " instructions");
  if (hints.interval > longestInterval)
    return refuse("the interval may be at most " + Twine(longestInterval) + " cycles");
  Graph graph = moves.prepare(longestInterval, processor, memory);
  const int bound = recurrenceBound(graph, graph.dependences, resourceBound(graph));
  const int listed = cyclesWithoutOverlap(graph);
  const int before = listed + divideCeilSigned(listed, listLoss);
  const int requested = hints.interval;
  const bool isAsked = requested != 0 || pipeliningIsForced();
  if (requested != 0 && requested < bound)
    return refuse(formatv("an interval of {0} is below the lower bound of {1} cycles", requested, bound));

  const int longestFree =
      isAsked ? std::min(2 * before + 8, longestInterval) : longestWorthwhile(loop, listed, before);
  const int longest = requested != 0 ? requested : longestFree;
  if (!isAsked && (bound >= listed || bound > longest))
    return refuse(formatv("it takes {0} cycles, too near its lower bound of {1}", listed, bound));

  addWorthwhileMoves(graph, std::max(bound, requested), memory, moves);
  const RegisterLimit registers(loop, graph, liveThrough);
  const ScheduleRequest request{.shortest = shortestInterval(graph, requested),
                                .longest = longest,
                                // A prologue and an epilogue must beat even a perfect ordinary schedule.
                                .overlapsBelow = isAsked ? longestInterval + 1 : listed,
                                .registers = pipeliningIsForced() ? nullptr : &registers,
                                .savesStages = !pipeliningIsForced()};

  OrRefusal<ModuloSchedule> schedule = findSchedule(graph, request);
  if (!schedule)
    return refuse(formatv("{0} for an interval of {1}{2} cycles", schedule.refusal().cause,
                          requested ? "" : "at most ", request.longest));
  return Pipeline{std::move(graph), std::move(*schedule), bound, before};
}

} // namespace gyre
