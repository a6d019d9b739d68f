#include "unroll/UnrollHints.h"

#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr const char *peeledCount = "llvm.loop.peeled.count";

unsigned countOf(const Loop &loop, StringRef attribute) {
  return std::max(getIntLoopAttribute(&loop, attribute), 0);
}

void markWithFollowUp(Loop &loop, StringRef followUp) {
  if (const std::optional<MDNode *> id =
          makeFollowupLoopID(loop.getLoopID(), {"llvm.loop.unroll.followup_all", followUp}))
    loop.setLoopID(*id);
  else
    loop.setLoopAlreadyUnrolled();
}

} // namespace

UnrollHints::UnrollHints(const Loop &loop)
    : disabled((hasUnrollTransformation(&loop) & TM_Disable) != 0),
      requested(hasUnrollTransformation(&loop) == TM_ForcedByUser),
      full(getBooleanLoopAttribute(&loop, "llvm.loop.unroll.full")),
      count(countOf(loop, "llvm.loop.unroll.count")),
      noRemainder(getBooleanLoopAttribute(&loop, "llvm.loop.unroll.runtime.disable")),
      reservedForOthers(hasVectorizeTransformation(&loop) == TM_ForcedByUser ||
                        hasVectorizeTransformation(&loop) == TM_Enable ||
                        hasDistributeTransformation(&loop) == TM_ForcedByUser ||
                        hasUnrollAndJamTransformation(&loop) == TM_ForcedByUser),
      peeled(countOf(loop, peeledCount)) {}

void markUnrolled(Loop &loop) { markWithFollowUp(loop, "llvm.loop.unroll.followup_unrolled"); }

void markRemainder(Loop &loop) { markWithFollowUp(loop, "llvm.loop.unroll.followup_remainder"); }

void markRefused(Loop &loop) { loop.setLoopAlreadyUnrolled(); }

void markPeeled(Loop &loop, unsigned count) {
  addStringMetadataToLoop(&loop, peeledCount, countOf(loop, peeledCount) + count);
}

} // namespace gyre
