#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"

namespace gyre {

/// Reports one stage's decisions about one loop. It keeps the loop's position, so it outlives the loop.
class LoopRemarks {
public:
  /// `stage` is the stage's pass name, such as "gyre-nest"; it must be a literal.
  LoopRemarks(const char *stage, const llvm::Loop &loop, llvm::OptimizationRemarkEmitter &emitter);

  /// Numbers a transform that is about to fire. False if `-gyre-transform-limit` holds it back.
  [[nodiscard]] bool admit(const llvm::Twine &transform) const;

  /// `name` identifies the kind of remark in optimisation records; it must be a literal.
  void done(llvm::StringRef name, const llvm::Twine &text) const;
  void missed(llvm::StringRef name, const llvm::Twine &text) const;
  void analysis(llvm::StringRef name, const llvm::Twine &text) const;
  /// A `-Wpass-failed` warning, for a pragma that could not be obeyed.
  void unmetRequest(llvm::StringRef name, const llvm::Twine &text) const;

private:
  template <typename Remark> void emit(llvm::StringRef name, const llvm::Twine &text) const;
  [[nodiscard]] const llvm::BasicBlock *region() const;

  const char *stage;
  llvm::DebugLoc position;
  const llvm::Function &function;
  llvm::WeakVH header;
  llvm::OptimizationRemarkEmitter &emitter;
};

/// "file:line:column", or "unknown" without debug locations.
std::string describePosition(const llvm::DebugLoc &position);

} // namespace gyre
