#include "loop/VectorHints.h"

#include "loop/PipelineHints.h"

#include "llvm/IR/Constants.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace gyre {

namespace {
constexpr const char *fallbackName = "gyre.loop.fallback";
} // namespace

VectorHints::VectorHints(const Loop &loop)
    : done(getBooleanLoopAttribute(&loop, "llvm.loop.isvectorized")),
      isFallback(getBooleanLoopAttribute(&loop, fallbackName)),
      foldTail(getOptionalBoolLoopAttribute(&loop, "llvm.loop.vectorize.predicate.enable")),
      keepRolled((hasUnrollTransformation(&loop) & TM_Disable) != 0) {
  const std::optional<bool> enabled = getOptionalBoolLoopAttribute(&loop, "llvm.loop.vectorize.enable");
  if (const std::optional<ElementCount> width = getOptionalElementCountLoopAttribute(&loop);
      width && isPowerOf2_32(width->getKnownMinValue()) && width->getKnownMinValue() <= mostLanes)
    lanes = width;
  if (const std::optional<int> count = getOptionalIntLoopAttribute(&loop, "llvm.loop.interleave.count");
      count && *count > 0 && std::cmp_less_equal(*count, mostParts))
    parts = *count;
  const bool scalar = lanes && lanes->isScalar() && parts.value_or(1) == 1;
  forced = enabled.value_or(false) && !scalar;
  forbidden = enabled == false || scalar || (!forced && hasDisableAllTransformsHint(&loop));
}

MDNode *loopIdAfter(MDNode *id, LoopOutcome outcome, LLVMContext &context) {
  if (outcome == LoopOutcome::Copy)
    return id ? makePostTransformationMetadata(context, id, {}, {}) : nullptr;
  const auto attribute = [&](StringRef name, ArrayRef<Metadata *> values = {}) {
    SmallVector<Metadata *, 2> operands{MDString::get(context, name)};
    append_range(operands, values);
    return MDNode::get(context, operands);
  };
  Metadata *one = ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(context), 1));
  SmallVector<MDNode *, 2> added{attribute("llvm.loop.isvectorized", one)};
  if (outcome == LoopOutcome::NarrowerVector)
    added.push_back(attribute(leftOverName, one));
  if (outcome == LoopOutcome::Fallback)
    added.push_back(attribute(fallbackName, one));
  if (outcome != LoopOutcome::Settled) {
    const char *own = outcome < LoopOutcome::Remainder ? "llvm.loop.vectorize.followup_vectorized"
                                                       : "llvm.loop.vectorize.followup_epilogue";
    if (const std::optional<MDNode *> followup =
            makeFollowupLoopID(id, {"llvm.loop.vectorize.followup_all", own}))
      id = *followup;
    else
      added.push_back(attribute("llvm.loop.unroll.runtime.disable"));
  }
  return makePostTransformationMetadata(
      context, id, {"llvm.loop.vectorize.", "llvm.loop.interleave.", "llvm.loop.isvectorized"}, added);
}

} // namespace gyre
