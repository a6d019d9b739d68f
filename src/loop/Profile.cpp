#include "loop/Profile.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace gyre {

LoopProfile::LoopProfile(Loop &loop) : estimate(getLoopEstimatedTripCount(&loop)) {
  if (unsigned weight = 0; estimate && getLoopEstimatedTripCount(&loop, &weight))
    entries = weight;
}

void LoopProfile::recordTrips(Loop &loop, unsigned trips) const {
  if (estimate)
    setLoopEstimatedTripCount(&loop, trips);
}

void LoopProfile::reweigh(Loop &loop, unsigned trips) const {
  if (!estimate)
    return;
  // Weights describe a loop that is entered, and so runs at least once.
  setLoopEstimatedTripCount(&loop, std::max(trips, 1U), entries);
  recordTrips(loop, trips);
}

void LoopProfile::weigh(BranchInst &branch, unsigned taken, unsigned outOf) const {
  if (entries)
    setBranchWeights(branch, {taken, outOf - taken}, /*IsExpected=*/false);
}

void multiplyDuplicationFactors(const Loop &loop, unsigned factor) {
  // Flow-sensitive discriminators tell the copies apart by themselves.
  if (!loop.getHeader()->getParent()->shouldEmitDebugInfoForProfiling() || EnableFSDiscriminator)
    return;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block)
      if (const DILocation *position = instruction.getDebugLoc();
          position && !instruction.isDebugOrPseudoInst())
        if (const auto multiplied = position->cloneByMultiplyingDuplicationFactor(factor))
          instruction.setDebugLoc(*multiplied);
}

} // namespace gyre
