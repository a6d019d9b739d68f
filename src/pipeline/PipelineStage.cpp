#include "pipeline/PipelineStage.h"

#include "pipeline/Expansion.h"
#include "pipeline/Legality.h"
#include "pipeline/Pins.h"
#include "pipeline/Pressure.h"
#include "pipeline/Profit.h"
#include "pipeline/Splits.h"
#include "support/Remarks.h"
#include "target/InOrder.h"

#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr const char *passName = "gyre-pipeline";

bool repeats(const MachineBasicBlock &block) { return block.getBasicBlock() && block.isSuccessor(&block); }

/// Most functions are dismissed here, before any analysis.
bool mayHaveWork(const MachineFunction &function) {
  if (OptimizationRemarkEmitter::allowExtraAnalysis(function.getFunction(), passName))
    return true;
  const bool unasked = pipeliningIsForced() || issuesInOrder(function.getSubtarget());
  return any_of(function, [&](const MachineBasicBlock &block) {
    return (unasked && repeats(block)) ||
           (block.getBasicBlock() && requestsPipelining(*block.getBasicBlock()));
  });
}

void printSchedule(const Pipeline &pipeline) {
  const int width = pipeline.graph.processor->issueWidth();
  for (const auto [instruction, position] :
       zip_equal(pipeline.graph.instructions, pipeline.schedule.positions))
    errs() << formatv("stage {0}, cycle {1}: ", position / pipeline.schedule.slots,
                      position % pipeline.schedule.slots / width)
           << *instruction;
}

class Pipeliner {
public:
  Pipeliner(MachineFunction &function, AAResults &aliases, const StageContext &context)
      : function(function), aliases(aliases), context(context), processor(function),
        dominators(function.getFunction()), loops(dominators), emitter(&function.getFunction()) {}

  bool run() {
    // The pragmas, the position and the alias scopes of a loop are known only in the IR.
    DenseMap<const Loop *, MachineBasicBlock *> bodies;
    for (MachineBasicBlock &block : make_filter_range(function, repeats))
      bodies.try_emplace(loops.getLoopFor(block.getBasicBlock()), &block);
    bool changed = false;
    for (const Loop *source : loops.getLoopsInPreorder())
      if (source->isInnermost())
        changed |= visit(*source, bodies.lookup(source));
    return changed;
  }

private:
  bool visit(const Loop &source, MachineBasicBlock *body) {
    const PipelineHints hints(source);
    const LoopRemarks remarks(passName, source, emitter);
    bool changed = false;
    const std::optional<Refusal> refusal =
        body ? pipeline(source, *body, hints, remarks, changed) : refuse("its body has branches");
    if (refusal && hints.interval != 0 && !hints.isRemainder && !hints.disabled)
      remarks.unmetRequest("FailedRequestedPipelining", "loop not pipelined: " + refusal->cause);
    else if (refusal)
      remarks.missed("NotPipelined", "not pipelined: " + refusal->cause);
    return changed;
  }

  std::optional<Refusal> pipeline(const Loop &source, MachineBasicBlock &body, const PipelineHints &hints,
                                  const LoopRemarks &remarks, bool &changed) {
    if (hints.disabled)
      return refuse("a pragma forbids it");
    if (!pipeliningIsForced() && (hints.interval == 0 || hints.isRemainder))
      if (std::optional<Refusal> refusal = whyNotWorthTrying(body, hints, context.speedLevel))
        return refusal;
    const OrRefusal<BlockLoop> loop = BlockLoop::of(body);
    if (!loop)
      return loop.refusal();
    if (std::optional<Refusal> obstacle = whyNotPipelinable(*loop, source))
      return obstacle;

    if (!live)
      live = liveThroughLoops(function);
    Splits splits(*loop, processor);
    MemoryOrder memory(*loop, source, aliases, mostStages);
    Moves moves(*loop);
    const OrRefusal<Pipeline> chosen = choosePipeline(*loop, hints, memory, processor, (*live)[&body], moves);
    if (!chosen)
      return chosen.refusal();
    if (!remarks.admit(chosen->describe()))
      return std::nullopt;
    remarks.done("Pipelined", chosen->describe());
    if (context.dump)
      printSchedule(*chosen);
    splits.keep();
    moves.keep();
    expand(*loop, chosen->graph, chosen->schedule);
    pinOrder(body);
    changed = true;
    return std::nullopt;
  }

  MachineFunction &function;
  AAResults &aliases;
  const StageContext &context;
  Processor processor;
  DominatorTree dominators;
  LoopInfo loops;
  OptimizationRemarkEmitter emitter;
  /// Found once: an expansion renames what leaves its loop, but keeps the number and classes.
  std::optional<LiveRegisters> live;
};

} // namespace

bool runPipelineStage(MachineFunction &function, AAResults *aliases, const StageContext &context) {
  return function.getRegInfo().isSSA() && mayHaveWork(function) &&
         Pipeliner(function, *aliases, context).run();
}

} // namespace gyre
