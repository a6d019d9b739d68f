// Registers do not rotate, so a value must be read before the next iteration overwrites it, or else be moved.
// The moves are put in before scheduling, and so get their slots like any other instruction.
#pragma once

#include "pipeline/Dependences.h"

namespace gyre {

/// The moves added to a loop. They are taken out again, unless they are kept.
class Moves {
public:
  explicit Moves(const BlockLoop &loop) : loop(loop) {}
  Moves(const Moves &) = delete;
  Moves &operator=(const Moves &) = delete;
  ~Moves() { withdraw(); }

  /// Replaces the moves with those that let the loop reach `interval`, and returns its whole graph.
  Graph prepare(int interval, const Processor &processor, MemoryOrder &memory);

  void keep() { added.clear(); }

private:
  void withdraw();
  void insert(llvm::ArrayRef<llvm::MachineOperand *> uses);

  const BlockLoop &loop;
  llvm::SmallSetVector<llvm::MachineInstr *, 8> added;
};

} // namespace gyre
