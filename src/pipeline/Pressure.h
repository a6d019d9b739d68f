// Whether a schedule's values fit in the registers.
#pragma once

#include "pipeline/Graph.h"

#include "llvm/CodeGen/RegisterClassInfo.h"

namespace gyre {

using LiveRegisters = llvm::DenseMap<const llvm::MachineBasicBlock *, llvm::SmallVector<llvm::Register>>;

/// For each block that branches to itself, the registers from outside that stay live all the while.
LiveRegisters liveThroughLoops(const llvm::MachineFunction &function);

class RegisterLimit {
public:
  RegisterLimit(const BlockLoop &loop, const Graph &graph, llvm::ArrayRef<llvm::Register> liveThrough);

  /// Whether the schedule spills nothing in the loop, and around it no more than the original order would.
  [[nodiscard]] bool admits(const ModuloSchedule &schedule) const;

private:
  /// A count for each of the target's pressure sets.
  using Counts = llvm::SmallVector<int, 32>;

  /// What a value takes from each of the sets that it competes in.
  struct Share {
    llvm::SmallVector<unsigned, 4> sets;
    int weight;
    /// What the registers of its class hold together.
    int capacity;

    void addTo(Counts &counts, int times) const;
  };

  /// Negative for a set of tuples whose registers are reserved.
  [[nodiscard]] int limitOf(unsigned set) const {
    return static_cast<int>(classes.getRegPressureSetLimit(set));
  }
  [[nodiscard]] Share shareOf(llvm::Register value) const;
  [[nodiscard]] Counts peakOf(const ModuloSchedule &schedule) const;

  const BlockLoop &loop;
  const Graph &graph;
  llvm::RegisterClassInfo classes;
  /// One for each of the graph's lifetimes.
  llvm::SmallVector<Share, 0> shares;
  Counts available;
};

} // namespace gyre
