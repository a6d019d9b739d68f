// Options that every stage obeys. A stage's own options stand beside the code that reads them.
#pragma once

#include "llvm/Support/CommandLine.h"

namespace gyre {

/// The heading under which `-help` lists every `-gyre-…` option.
llvm::cl::OptionCategory &optionCategory();

/// Whether every legal transform should fire, however little it gains.
bool ignoreCost();

/// Whether to run the verifiers after each step.
bool verifyEachStep();

} // namespace gyre
