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

/// What more code for a loop is worth.
enum class Growth : uint8_t {
  Barred, ///< The function favours size, or a profile shows the loop to be cold.
  Priced,
  Free ///< A profile shows the loop to be hot.
};

/// Judges each loop of a function. Ask before the function changes.
class SizePreference {
public:
  SizePreference(llvm::Function &function, llvm::FunctionAnalysisManager &manager);

  Growth operator()(const llvm::Loop &loop) const;

private:
  llvm::ProfileSummaryInfo *summary;
  llvm::BlockFrequencyInfo *frequencies;
};

} // namespace gyre
