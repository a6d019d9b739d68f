// Where software pipelining applies, and what the scheduling models leave out.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <array>
#include <optional>

namespace llvm {
class Function;
class MachineInstr;
class MCSubtargetInfo;
class Triple;
} // namespace llvm

namespace gyre {

/// Whether the pipeline stage knows the architecture's loops.
bool hasPipelining(const llvm::Triple &triple);

/// Whether the pipeline stage must have run before this pass of the back end.
bool followsPipelining(llvm::StringRef pass);

/// Whether the code is tuned for one processor, whose model says that it issues in order.
bool issuesInOrder(const llvm::MCSubtargetInfo &processor);

/// Whether the function's processor issues in order, and loses enough to stalls to pay for larger loops.
bool repaysLargerLoops(const llvm::Function &function, bool ofVectors);

/// Whether a later pass surrounds the instruction with others, at a cost that depends on its neighbours.
bool needsSetUp(const llvm::MachineInstr &instruction);

/// Whether a later pass will put a prefix before the instruction, which its neighbours can share.
bool needsPrefix(const llvm::MachineInstr &instruction);

/// If the instruction adds a product that it has rounded, puts a multiplication and an addition before it.
/// They define the same register, so the caller must remove it.
std::optional<std::array<llvm::MachineInstr *, 2>> spellOutMultiplyAdd(llvm::MachineInstr &instruction);

} // namespace gyre
