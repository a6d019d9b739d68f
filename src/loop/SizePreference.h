#pragma once

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class BlockFrequencyInfo;
class ProfileSummaryInfo;
} // namespace llvm

namespace gyre {

/// Whether small code matters more than speed throughout the function.
bool favoursSize(const llvm::Function &function);

/// The same for each loop, which a profile may also show to be cold. Ask before the function changes.
class SizePreference {
public:
  SizePreference(llvm::Function &function, llvm::FunctionAnalysisManager &manager);

  bool operator()(const llvm::Loop &loop) const;

private:
  llvm::ProfileSummaryInfo *summary;
  llvm::BlockFrequencyInfo *frequencies;
};

} // namespace gyre
