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

bool SizePreference::operator()(const Loop &loop) const {
  return favoursSize(*loop.getHeader()->getParent()) ||
         shouldOptimizeForSize(loop.getHeader(), summary, frequencies, PGSOQueryType::IRPass);
}

} // namespace gyre
