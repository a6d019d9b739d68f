#pragma once

#include "support/StageContext.h"

namespace llvm {
class AAResults;
class MachineFunction;
} // namespace llvm

namespace gyre {

/// Overlaps the iterations of single-block loops, in machine code that is still in SSA form.
bool runPipelineStage(llvm::MachineFunction &function, llvm::AAResults *aliases, const StageContext &context);

} // namespace gyre
