#pragma once

#include "pipeline/BlockLoop.h"

namespace gyre {

/// Overlaps each iteration's tail with the next one's head. The body must be the head, then the tail from
/// `tail` on, then a test that needs nothing of the tail:
///
///     do { head; tail; } while (test);   =>   head; if (test) do { tail; head; } while (test); tail;
///
/// Every instruction runs as often as before, and in the same order, whatever the count. The loop keeps its
/// own instructions, and has the two copies as its new entry and exit. Phis and copies may be left dead.
void rotate(BlockLoop &loop, llvm::MachineBasicBlock::iterator tail);

/// Deletes the phis and free instructions of these blocks that nothing else needs.
void deleteDeadValues(llvm::ArrayRef<llvm::MachineBasicBlock *> blocks);

} // namespace gyre
