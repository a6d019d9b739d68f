#include "loop/Verify.h"

#include "support/Check.h"
#include "support/Options.h"

using namespace llvm;

namespace gyre {

// LoopInfo's own verifier is compiled out of release builds, so compare with a fresh analysis.
void verifyLoopStructure(const Function &function, const DominatorTree &dominators, const LoopInfo &loops) {
  if (!verifyEachStep())
    return;
  check(dominators.verify(DominatorTree::VerificationLevel::Fast), "the dominator tree is current");
  const LoopInfo fresh(dominators);
  for (const BasicBlock &block : function) {
    if (!dominators.isReachableFromEntry(&block))
      continue;
    const Loop *kept = loops.getLoopFor(&block);
    const Loop *found = fresh.getLoopFor(&block);
    for (; kept && found; kept = kept->getParentLoop(), found = found->getParentLoop())
      check(kept->getHeader() == found->getHeader() && kept->contains(&block) &&
                kept->getNumBlocks() == found->getNumBlocks() &&
                kept->getSubLoops().size() == found->getSubLoops().size(),
            "each loop has the blocks that LoopInfo lists");
    check(!kept && !found, "each block is as deep as LoopInfo says");
  }
}

void verifyLoopAnalyses(const Function &function, const DominatorTree &dominators, const LoopInfo &loops) {
  if (!verifyEachStep())
    return;
  verifyLoopStructure(function, dominators, loops);
  for (const Loop *loop : loops)
    check(loop->isRecursivelyLCSSAForm(dominators, loops), "loops are in LCSSA form");
}

} // namespace gyre
