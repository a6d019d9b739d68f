#include "loop/PipelineHints.h"

#include "support/Options.h"

#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace gyre {
namespace {

cl::opt<bool> forceOption("gyre-force-pipeline", cl::cat(optionCategory()),
                          cl::desc("Pipeline every loop for which that is legal"));

constexpr const char *intervalName = "llvm.loop.pipeline.initiationinterval";

bool usesVectors(const Instruction &instruction) {
  return any_of(instruction.operand_values(),
                [](const Value *operand) { return operand->getType()->isVectorTy(); });
}

} // namespace

bool pipeliningIsForced() { return forceOption; }

PipelineHints::PipelineHints(const Loop &loop)
    : disabled(getBooleanLoopAttribute(&loop, "llvm.loop.pipeline.disable")),
      interval(std::max(getIntLoopAttribute(&loop, intervalName), 0)),
      holdsVectors(any_of(*loop.getHeader(), usesVectors)),
      isRemainder(getBooleanLoopAttribute(&loop, leftOverName) ||
                  (getBooleanLoopAttribute(&loop, "llvm.loop.isvectorized") &&
                   getBooleanLoopAttribute(&loop, "llvm.loop.unroll.runtime.disable") && !holdsVectors)),
      isInnerTail(isRemainder && !loop.isOutermost() && !getBooleanLoopAttribute(&loop, leftOverName)) {
  disabled |= interval == 0 && hasDisableAllTransformsHint(&loop);
}

void markLeftOver(Loop &loop) { addStringMetadataToLoop(&loop, leftOverName, 1); }

bool requestsPipelining(const BasicBlock &latch) {
  return findOptionMDForLoopID(latch.getTerminator()->getMetadata(LLVMContext::MD_loop), intervalName);
}

} // namespace gyre
