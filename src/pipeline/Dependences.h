#pragma once

#include "pipeline/Graph.h"
#include "pipeline/MemoryOrder.h"

namespace gyre {

using InstructionSet = llvm::SmallPtrSetImpl<llvm::MachineInstr *>;

/// The graph of a loop that `whyNotPipelinable` accepts, without its `reuses`. The copies in `moves` are
/// nodes.
Graph findDependences(const BlockLoop &loop, const Processor &processor, MemoryOrder &memory,
                      const InstructionSet &moves);

/// Whether a schedule respects all that the loop's results depend on.
bool isLegal(const ModuloSchedule &schedule, const Graph &graph);

} // namespace gyre
