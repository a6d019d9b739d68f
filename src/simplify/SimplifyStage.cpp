#include "simplify/SimplifyStage.h"

#include "loop/RangeFolding.h"
#include "simplify/Transforms.h"

using namespace llvm;

namespace gyre {

LoopChange runSimplifyStage(Loop &loop, LoopStandardAnalysisResults &analyses,
                            const StageContext & /*context*/) {
  if (!loop.isLoopSimplifyForm())
    return LoopChange::None;
  OptimizationRemarkEmitter emitter(loop.getHeader()->getParent());
  const LoopRemarks remarks("gyre-simplify", loop, emitter);
  LoopEdit edit(loop, analyses, remarks);

  convertFloatCounters(edit);
  splitShifts(edit);
  joinIncrements(edit);
  // Folding comes first because the flags that it proves let more arithmetic widen.
  foldByRanges(edit);
  if (widenInductions(edit))
    foldByRanges(edit);
  // Exit values come before exit tests: a test can leave the loop only once no value leaves with it.
  replaceExitValues(edit);
  mergeInductions(edit);
  simplifyExitTests(edit);
  makeLatchTestEquality(edit);
  return edit.changed() ? LoopChange::Changed : LoopChange::None;
}

} // namespace gyre
