// What a schedule must respect. The nodes are the loop's real instructions, in order, and last its branch;
// phis and free instructions only pass values on.
#pragma once

#include "pipeline/Addresses.h"
#include "pipeline/Processor.h"

#include <vector>

namespace gyre {

/// No iteration is spread over more intervals than this.
inline constexpr int mostStages = 6;

/// `to`, of `distance` iterations later, comes after `from`, and issues at least `latency` cycles later.
struct Edge {
  unsigned from;
  unsigned to;
  int latency;
  int distance;
};

/// A value in a physical register, such as the flags. No phi can carry it, so its nodes share a stage, and no
/// rival may come between them.
struct FlagRange {
  llvm::Register flags;
  llvm::SmallVector<unsigned, 2> nodes;
  llvm::SmallVector<unsigned> rivals{};
};

/// The access reads what the increment last wrote, in whichever iteration, and so cannot follow it closely.
struct Shadow {
  unsigned increment;
  unsigned access;
  int latency;
};

/// A virtual register that a node defines.
struct Lifetime {
  struct Read {
    unsigned node;
    int distance;
    llvm::MachineOperand *operand;
  };
  const llvm::MachineOperand *result;
  unsigned producer;
  llvm::SmallVector<Read, 2> reads{};
};

struct Graph {
  const Processor *processor;
  std::vector<llvm::MachineInstr *> instructions{};
  std::vector<Demand> demands{};
  /// Every schedule that respects these and `flagRanges` computes what the loop does.
  std::vector<Edge> dependences{};
  std::vector<FlagRange> flagRanges{};
  /// A schedule that also respects these needs no copies: each value is read before its register is reused.
  std::vector<Edge> reuses{};
  std::vector<Lifetime> lifetimes{};
  llvm::SmallVector<SlidingAccess> sliding{};
  std::vector<Shadow> shadows{};

  [[nodiscard]] unsigned size() const { return instructions.size(); }
  [[nodiscard]] unsigned branch() const { return size() - 1; }
};

/// When each node of one iteration issues. A position counts issue slots, so it orders the nodes of a cycle
/// too.
struct ModuloSchedule {
  /// The cycles, and the slots, from one iteration to the next.
  int interval;
  int slots;
  std::vector<int> positions;

  [[nodiscard]] int stageOf(unsigned node) const { return positions[node] / slots; }
  [[nodiscard]] int stages() const { return *llvm::max_element(positions) / slots + 1; }
};

} // namespace gyre
