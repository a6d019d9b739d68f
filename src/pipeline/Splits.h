// Some instructions do two things, and schedule better as two. An access that steps its pointer may take two
// slots, or wait for every earlier result. A multiplication with an addition overwrites an operand, and holds
// up every later result.
#pragma once

#include "pipeline/BlockLoop.h"
#include "pipeline/Processor.h"

namespace gyre {

/// Splits a loop's costly instructions. They are put back, unless the split is kept.
class Splits {
public:
  Splits(const BlockLoop &loop, const Processor &processor);
  Splits(const Splits &) = delete;
  Splits &operator=(const Splits &) = delete;
  ~Splits();

  void keep();

private:
  struct Split {
    llvm::MachineInstr *whole;
    std::array<llvm::MachineInstr *, 2> parts;
  };

  const BlockLoop &loop;
  llvm::SmallVector<Split, 4> splits;
};

} // namespace gyre
