// Which loops are worth pipelining, and by which schedule.
#pragma once

#include "loop/PipelineHints.h"
#include "pipeline/Moves.h"

namespace gyre {

struct Pipeline {
  Graph graph;
  ModuloSchedule schedule;
  /// No schedule has a shorter interval.
  int bound;
  /// The cycles of an iteration as it was.
  int before;

  [[nodiscard]] std::string describe() const;
};

/// Why no schedule is looked for, unless a pragma or an option asks for one.
std::optional<Refusal> whyNotWorthTrying(const llvm::MachineBasicBlock &body, const PipelineHints &hints,
                                         unsigned speedLevel);

/// Changes nothing in the loop but its `moves`.
OrRefusal<Pipeline> choosePipeline(const BlockLoop &loop, const PipelineHints &hints, MemoryOrder &memory,
                                   const Processor &processor, llvm::ArrayRef<llvm::Register> liveThrough,
                                   Moves &moves);

} // namespace gyre
