#pragma once

#include "plugin/StepRunner.h"

namespace llvm {
class Pass;
} // namespace llvm

namespace gyre {

/// A legacy pass for a step on machine code.
llvm::Pass *createMachineStep(const Step &step, StepRunner runner);

} // namespace gyre
