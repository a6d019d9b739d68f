// Exit tests as counts of iterations.
#pragma once

#include "loop/Exits.h"
#include "loop/LoopEdit.h"

namespace gyre {

/// The loop takes fewer than 2^N backedges, as long as `exit` keeps its meaning. `exit` runs in every
/// iteration. There is no N if nothing bounds the count.
std::optional<unsigned> countBits(const LoopEdit &edit, const ExitTest &exit);

/// The number of times that an exit's test runs, modulo the range of `type`, given how often it stays.
const llvm::SCEV *tripsFrom(const llvm::SCEV *stays, llvm::Type *type, llvm::ScalarEvolution &evolution);

/// Makes the exit stay in the loop exactly while `stay` holds, as the first edge of its branch.
void replaceCondition(const ExitTest &exit, llvm::Value *stay);

/// Adds a phi that starts at `start` and continues with `advance(phi)`, and returns the latter.
llvm::Value *addHeaderPhi(const llvm::Loop &loop, llvm::Value *start, const llvm::Twine &name,
                          llvm::function_ref<llvm::Value *(llvm::PHINode *)> advance);

/// Makes the exit test a counter of its own, which falls from `trips` to zero.
void countDown(const llvm::Loop &loop, const ExitTest &exit, llvm::Value *trips);

/// Counts in one register if the latch counts in several and need not.
void narrowWideCount(LoopEdit &edit);

} // namespace gyre
