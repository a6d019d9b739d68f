#include "loop/SizePreference.h"

#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/SizeOpts.h"

using namespace llvm;

namespace gyre {

bool favoursSize(const Function &function) {
  return function.hasOptSize() || function.hasFnAttribute(Attribute::Cold);
}

SizePreference::SizePreference(Function &function, FunctionAnalysisManager &manager)
    : summary(manager.getResult<ModuleAnalysisManagerFunctionProxy>(function)
                  .getCachedResult<ProfileSummaryAnalysis>(*function.getParent())),
      frequencies(summary && summary->hasProfileSummary()
                      ? &manager.getResult<BlockFrequencyAnalysis>(function)
                      : nullptr) {}

Growth SizePreference::operator()(const Loop &loop) const {
  if (favoursSize(*loop.getHeader()->getParent()) ||
      shouldOptimizeForSize(loop.getHeader(), summary, frequencies, PGSOQueryType::IRPass))
    return Growth::Barred;
  const auto isHot = [this](const BasicBlock *block) { return summary->isHotBlock(block, frequencies); };
  return frequencies && any_of(loop.blocks(), isHot) ? Growth::Free : Growth::Priced;
}

} // namespace gyre
