#include "support/Remarks.h"

#include "support/Admission.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace gyre {

std::string describePosition(const DebugLoc &position) {
  if (!position)
    return "unknown";
  return formatv("{0}:{1}:{2}", position->getFilename(), position.getLine(), position.getCol());
}

LoopRemarks::LoopRemarks(const char *stage, const Loop &loop, OptimizationRemarkEmitter &emitter)
    : stage(stage), position(loop.getStartLoc()), function(*loop.getHeader()->getParent()),
      header(loop.getHeader()), emitter(emitter) {}

bool LoopRemarks::admit(const Twine &transform) const {
  return admitTransform(stage, function, position, transform);
}

const BasicBlock *LoopRemarks::region() const {
  const auto *block = dyn_cast_or_null<BasicBlock>(header);
  return block && block->getParent() ? block : &function.getEntryBlock();
}

template <typename Remark> void LoopRemarks::emit(StringRef name, const Twine &text) const {
  emitter.emit([&] { return Remark(stage, name, position, region()) << text.str(); });
}

void LoopRemarks::done(StringRef name, const Twine &text) const { emit<OptimizationRemark>(name, text); }

void LoopRemarks::missed(StringRef name, const Twine &text) const {
  emit<OptimizationRemarkMissed>(name, text);
}

void LoopRemarks::analysis(StringRef name, const Twine &text) const {
  emit<OptimizationRemarkAnalysis>(name, text);
}

void LoopRemarks::unmetRequest(StringRef name, const Twine &text) const {
  DiagnosticInfoOptimizationFailure warning(stage, name, position, region());
  warning << text.str();
  emitter.emit(warning);
}

} // namespace gyre
