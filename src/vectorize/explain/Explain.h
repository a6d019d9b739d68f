// The remarks that `gyre explain` reads. None of this runs without `-gyre-explain`.
#pragma once

#include "llvm/IR/PassManager.h"

namespace llvm {
class OptimizationRemarkEmitter;
} // namespace llvm

namespace gyre {

struct Decision;
struct Surroundings;

bool explanationsWanted();

/// Reports each loop before any pass has changed it, so that none goes missing.
struct ListSourceLoops : llvm::PassInfoMixin<ListSourceLoops> {
  static llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &manager);
  static bool isRequired() { return true; }
};

/// Reports what is decided about each loop of a nest, before it is carried out.
void explain(const Decision &decision, const Surroundings &surroundings,
             llvm::OptimizationRemarkEmitter &emitter);

} // namespace gyre
