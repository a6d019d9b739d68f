// Later passes see one block and not the iterations that overlap in it, so they would undo a kernel's order.
// Labels keep their schedulers from doing so, and accesses from merging with increments. Volatile accesses
// are not merged with each other.
#pragma once

#include "support/StageContext.h"

namespace llvm {
class AAResults;
class MachineBasicBlock;
class MachineFunction;
} // namespace llvm

namespace gyre {

void pinOrder(llvm::MachineBasicBlock &kernel);

/// Takes the labels out again, once those passes have run.
bool removePins(llvm::MachineFunction &function, llvm::AAResults *, const StageContext &);

} // namespace gyre
